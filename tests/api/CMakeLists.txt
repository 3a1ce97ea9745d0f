# Tests of the interface's promises, one program for each topic. Accuracy is tested in conformance/.
add_library(api_support STATIC sample_jobs.c support.c)
target_link_libraries(api_support PUBLIC support_calls)

# These tests see no real GPU, whatever the machine has.
set(no_drivers ${CMAKE_CURRENT_BINARY_DIR}/no_drivers)
file(MAKE_DIRECTORY ${no_drivers})

function(gyre_api_test name)
    add_test(NAME api.${name} COMMAND ${ARGN})
    set_tests_properties(api.${name} PROPERTIES LABELS api TIMEOUT 600 SKIP_RETURN_CODE 77
        ENVIRONMENT "OCL_ICD_VENDORS=${no_drivers};CUDA_VISIBLE_DEVICES=-1")
endfunction()

if(EMSCRIPTEN)
    set(of_the_system narrow_addresses)
elseif(WIN32)
    set(of_the_system streams threads)
else()
    set(of_the_system streams threads fork)
endif()
# These two see the library's calls to the allocator and to locks, which Apple's linker cannot show.
if(NOT APPLE)
    set(watching memory realtime)
endif()
foreach(name arguments cache convolver footprint handles job_arguments job_calls job_plans library
        overlap r2r stack stored_tensors tensors transform windows wisdom workspace ${watching}
        ${of_the_system})
    add_executable(api_${name} ${name}.c)
    target_link_libraries(api_${name} PRIVATE api_support)
    if(name IN_LIST watching)
        target_link_libraries(api_${name} PRIVATE support_watch)
    else() # where the watch would also see the C library's calls to itself
        target_link_options(api_${name} PRIVATE ${GYRE_STATIC_TEST_OPTIONS})
    endif()
    gyre_api_test(${name} api_${name})
endforeach()

target_compile_definitions(api_wisdom PRIVATE
    VERSION_1_FILE="${CMAKE_CURRENT_SOURCE_DIR}/wisdom-1.txt")

foreach(name cuda_driver cuda_streams)
    if(NOT gyre_has_glibc)
        break()
    elseif(NOT TARGET mock_cuda)
        gyre_api_test(${name} sh -c "echo needs the CUDA toolkit && exit 77")
        continue()
    endif()
    add_executable(api_${name} ${name}.c cuda_support.c)
    target_link_libraries(api_${name} PRIVATE api_support mock_cuda mock_nvrtc)
    # An RPATH, unlike a RUNPATH, comes before a toolkit in LD_LIBRARY_PATH.
    target_link_options(api_${name} PRIVATE LINKER:--disable-new-dtags)
    gyre_api_test(${name} api_${name})
    set_property(TEST api.${name} APPEND PROPERTY ENVIRONMENT GYRE_NVRTC=$<TARGET_FILE:mock_nvrtc>)
endforeach()

add_executable(api_abi abi.c)
target_link_libraries(api_abi PRIVATE gyre)
set_target_properties(api_abi PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(api_abi PRIVATE -pedantic-errors)
gyre_api_test(abi api_abi)

if(gyre_library_type STREQUAL STATIC)
    return()
endif()

add_executable(api_unload unload.c)
add_dependencies(api_unload gyre)
target_include_directories(api_unload PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(api_unload PRIVATE gyre_base support_system)
gyre_api_test(unload api_unload $<TARGET_FILE:gyre>)

# Sanitizers and emulators have threads of their own.
if(NOT gyre_sanitizer AND NOT CMAKE_CROSSCOMPILING AND gyre_has_glibc)
    add_executable(api_cores cores.c)
    add_dependencies(api_cores gyre)
    target_include_directories(api_cores PRIVATE ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(api_cores PRIVATE ${CMAKE_DL_LIBS})
    foreach(case pinned openmp taskset)
        gyre_api_test(cores.${case} api_cores $<TARGET_FILE:gyre> ${case})
    endforeach()
endif()

gyre_api_test(exports ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DOBJDUMP=${CMAKE_OBJDUMP}
    -DLIBRARY=$<TARGET_FILE:gyre> -DHEADER=${PROJECT_SOURCE_DIR}/include/gyre.h
    -P ${gyre_exports_check})

# The header is the same for every target, and a cross compiler often comes without C++.
if(NOT CMAKE_CROSSCOMPILING AND gyre_has_glibc)
    gyre_api_test(header_as_cxx ${CMAKE_C_COMPILER} -x c++ -std=c++11 -Wall -Wextra -Werror
        -pedantic-errors -fsyntax-only ${PROJECT_SOURCE_DIR}/include/gyre.h)
endif()

# qemu-user fails an assertion of its own when a threaded process's child starts a thread.
if(CMAKE_CROSSCOMPILING AND TARGET api_fork)
    set_tests_properties(api.fork PROPERTIES DISABLED ON)
endif()
