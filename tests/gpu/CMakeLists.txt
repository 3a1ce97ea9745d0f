# Tests of the GPU devices that need no GPU. Each is skipped without the runtime that it uses.

# The benchmark's files are compiled again, as it may be switched off and links the shared library.
set(bench ${PROJECT_SOURCE_DIR}/bench)
add_library(gpu_support STATIC offline.c offline_jobs.c problems.c trial.c
    ${bench}/arrays.c ${bench}/cases.c ${bench}/support.c)
target_include_directories(gpu_support PUBLIC ${bench} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(gpu_support PUBLIC support_calls ${CMAKE_DL_LIBS})

function(gyre_gpu_program name)
    add_executable(gpu_${name} ${name}.c)
    target_link_libraries(gpu_${name} PRIVATE gpu_support ${ARGN})
endfunction()

# The threads and the shared memory of a group: the least of OpenCL's cards, the usual, an H100.
set(card_limits 256,32768 256,49152 1024,232448)

# Only PoCL keeps compiled kernels. They are the same in every build, so builds may share them.
set(GYRE_POCL_CACHE ${CMAKE_CURRENT_BINARY_DIR}/pocl-cache CACHE PATH "PoCL's cache for the tests")

function(gyre_gpu_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "LABEL;LIMITS" "")
    if(NOT test_LABEL)
        set(test_LABEL gpu)
    endif()
    if(NOT test_LIMITS)
        list(GET card_limits 0 test_LIMITS)
    endif()
    set(environment GYRE_CACHE_DIR= GYRE_GPU_LIMITS=${test_LIMITS}
        POCL_CACHE_DIR=${GYRE_POCL_CACHE})
    add_test(NAME ${test_LABEL}.${name} COMMAND ${test_UNPARSED_ARGUMENTS})
    set_tests_properties(${test_LABEL}.${name} PROPERTIES
        LABELS ${test_LABEL} TIMEOUT 900 SKIP_RETURN_CODE 77 ENVIRONMENT "${environment}")
endfunction()

function(gyre_skipped_test name reason)
    gyre_gpu_test(${name} sh -c "echo 'skipped: ${reason}' && exit 77")
endfunction()

gyre_gpu_program(planner)
target_compile_definitions(gpu_planner PRIVATE CASES_FILE="${bench}/cases.txt")
foreach(check sweeps r2r jobs bounds batches locale)
    gyre_gpu_test(planner.${check} gpu_planner ${check})
endforeach()

include(nvrtc.cmake)

foreach(name absent disk_cache interface r2r)
    gyre_gpu_program(${name})
    gyre_gpu_test(${name} gpu_${name})
endforeach()

# These two call OpenCL themselves.
find_package(OpenCL QUIET)
if(OpenCL_FOUND)
    foreach(name native races)
        gyre_gpu_program(${name} OpenCL::OpenCL)
        target_compile_definitions(gpu_${name} PRIVATE CL_TARGET_OPENCL_VERSION=120)
    endforeach()
    gyre_gpu_test(native gpu_native)
else()
    gyre_skipped_test(native "it needs the headers and the loader of OpenCL")
endif()

# Oclgrind's own wrapper crashes when the loader is opened at run time, so it serves as a driver.
find_library(GYRE_OCLGRIND oclgrind-rt-icd PATH_SUFFIXES oclgrind)
if(OpenCL_FOUND AND GYRE_OCLGRIND)
    set(vendors ${CMAKE_CURRENT_BINARY_DIR}/oclgrind-vendors)
    file(WRITE ${vendors}/oclgrind.icd "${GYRE_OCLGRIND}\n")
    # With the least shared memory that plans accept, a short length takes several sweeps.
    function(gyre_race_test name label)
        gyre_gpu_test(${name} gpu_races ${ARGN} LIMITS 256,16384 LABEL ${label})
        set_property(TEST ${label}.${name} APPEND PROPERTY ENVIRONMENT OCL_ICD_VENDORS=${vendors})
    endfunction()
    gyre_race_test(races gpu)
    foreach(group stages jobs)
        set(command $<TARGET_FILE:conformance> ${group} --device opencl --max-elements 8000 --count)
        gyre_race_test(races.${group} gpu ${command} 16)
        gyre_race_test(races.${group} gpu-wide ${command} 300)
    endforeach()
else()
    gyre_skipped_test(races "it needs Oclgrind, and the headers and the loader of OpenCL")
endif()

gyre_gpu_test(verdicts ${PROJECT_SOURCE_DIR}/tests/conformance/verdicts.sh
    $<TARGET_FILE:conformance_with_shortage>)

# A seeded share of the conformance suite. A kernel takes PoCL about a second, so a group's sample
# runs on one of the cards, and only its wide share on all.
function(gyre_gpu_conformance group card option sample wide)
    set(seed 0)
    foreach(limits ${card_limits})
        math(EXPR seed "${seed} + 1")
        string(REPLACE "," "." name "conformance.${group}.${limits}")
        set(command conformance ${group} --device opencl --seed ${seed} ${option})
        if(seed EQUAL card)
            gyre_gpu_test(${name} ${command} ${sample} --max-elements 300000 LIMITS ${limits})
        endif()
        gyre_gpu_test(${name} ${command} ${wide} LIMITS ${limits} LABEL gpu-wide)
        set_tests_properties(gpu-wide.${name} PROPERTIES TIMEOUT 7200)
    endforeach()
endfunction()

gyre_gpu_conformance(random 1 --count 10 300)
gyre_gpu_conformance(lengths 2 --share 0.00008 0.003)
gyre_gpu_conformance(spread 1 --share 0.005 0.1)
gyre_gpu_conformance(planes 3 --share 0.0008 0.02)
gyre_gpu_conformance(algorithms 3 --share 0.0002 0.006)
gyre_gpu_conformance(r2r 2 --share 0.00015 0.006)
gyre_gpu_conformance(edge 1 --share 0.012 0.4)
gyre_gpu_conformance(determinism 2 --share 0.002 0.04)
gyre_gpu_conformance(stages 2 --count 12 150)
gyre_gpu_conformance(jobs 1 --count 12 100)
gyre_gpu_conformance(job-edge 3 --share 0.04 0.5)

include(interpreter.cmake)
include(rehearsal.cmake)
