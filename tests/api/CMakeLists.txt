# Tests of the interface's promises, one program for each topic. Accuracy is tested in conformance/.
add_library(api_support STATIC support.c)
target_compile_definitions(api_support PUBLIC _GNU_SOURCE)
target_link_libraries(api_support PUBLIC gyre_static m Threads::Threads)

function(gyre_api_test name)
    add_test(NAME api.${name} COMMAND ${ARGN})
    set_tests_properties(api.${name} PROPERTIES LABELS api TIMEOUT 600 SKIP_RETURN_CODE 77)
endfunction()

foreach(name arguments cache fork handles library memory overlap realtime streams tensors threads
        transform wisdom workspace)
    add_executable(api_${name} ${name}.c)
    target_link_libraries(api_${name} PRIVATE api_support)
    gyre_api_test(${name} api_${name})
endforeach()

target_compile_definitions(api_wisdom PRIVATE
    VERSION_1_FILE="${CMAKE_CURRENT_SOURCE_DIR}/wisdom-1.txt")

# These two see the library's calls to the allocator and to locks.
add_library(api_watch OBJECT watch.c)
foreach(symbol malloc calloc realloc aligned_alloc posix_memalign free pthread_mutex_lock)
    target_link_options(api_watch INTERFACE LINKER:--wrap=${symbol})
endforeach()
target_link_libraries(api_memory PRIVATE api_watch)
target_link_libraries(api_realtime PRIVATE api_watch)

add_executable(api_abi abi.c)
target_link_libraries(api_abi PRIVATE gyre)
set_target_properties(api_abi PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(api_abi PRIVATE -pedantic-errors)
gyre_api_test(abi api_abi)

add_executable(api_unload unload.c)
add_dependencies(api_unload gyre)
target_include_directories(api_unload PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(api_unload PRIVATE _GNU_SOURCE)
target_link_libraries(api_unload PRIVATE ${CMAKE_DL_LIBS} Threads::Threads)
gyre_api_test(unload api_unload $<TARGET_FILE:gyre>)

gyre_api_test(exports ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:gyre>
    -DHEADER=${PROJECT_SOURCE_DIR}/include/gyre.h -P ${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake)

# The header is the same for every target, and a cross compiler often comes without C++.
if(NOT CMAKE_CROSSCOMPILING)
    gyre_api_test(header_as_cxx ${CMAKE_C_COMPILER} -x c++ -std=c++11 -Wall -Wextra -Werror
        -pedantic-errors -fsyntax-only ${PROJECT_SOURCE_DIR}/include/gyre.h)
endif()
