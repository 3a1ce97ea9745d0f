# What only Windows needs tested: its names for libraries, its files, and its packages.
function(gyre_windows_test name)
    add_test(NAME windows.${name} COMMAND ${ARGN})
    set_tests_properties(windows.${name} PROPERTIES LABELS windows TIMEOUT 600 ENVIRONMENT
        "${environment};GYRE_EMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}")
endfunction()

add_executable(windows_files files.c)
target_include_directories(windows_files PRIVATE ${PROJECT_SOURCE_DIR}/cli)
target_link_libraries(windows_files PRIVATE gyre_cli_common)
gyre_windows_test(files windows_files "two words")

add_library(windows_stand_in SHARED stand_in.c)
target_include_directories(windows_stand_in PRIVATE ${PROJECT_SOURCE_DIR}/src)

set(GYRE_PYTHON python3 CACHE STRING "A Python that has NumPy, for the command's tests")
set(environment GYRE=$<TARGET_FILE:gyre_cli> STAND_IN=$<TARGET_FILE:windows_stand_in>
    PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli)
foreach(topic command loader)
    gyre_windows_test(${topic} ${GYRE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${topic}.py)
endforeach()

# Never built here: it only gives clang-tidy a command.
add_library(windows_microsoft_source OBJECT EXCLUDE_FROM_ALL microsoft.c)
target_include_directories(windows_microsoft_source PRIVATE
    ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/fftw/include)

if(CMAKE_CROSSCOMPILING AND TARGET gyre_fftw3 AND CMAKE_C_COMPILER_ID STREQUAL GNU)
    set(environment CC=${CMAKE_C_COMPILER} OBJDUMP=${CMAKE_OBJDUMP})
    gyre_windows_test(installed ${CMAKE_CURRENT_SOURCE_DIR}/installed.sh ${PROJECT_BINARY_DIR})
endif()
