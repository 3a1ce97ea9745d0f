# Tests of the interpreter in tests/support/ptx, and tests that run NVRTC's PTX on it.
foreach(name faults values)
    gyre_gpu_program(ptx_${name} support_ptx)
    gyre_gpu_test(ptx.${name} gpu_ptx_${name})
endforeach()

if(NOT TARGET interpreter_cuda)
    gyre_skipped_test(interpreted "it needs NVRTC and the headers of CUDA")
    return()
endif()

add_library(gpu_costs STATIC costs.c)
target_include_directories(gpu_costs SYSTEM PRIVATE ${GYRE_CUDA_HEADERS})
target_link_libraries(gpu_costs PUBLIC gpu_support support_ptx ${GYRE_NVRTC})
# NVRTC opens a file beside it, which an RPATH finds and a RUNPATH does not.
target_link_options(gpu_costs INTERFACE LINKER:--disable-new-dtags)
gyre_gpu_program(counts gpu_costs)

# The devices keep their own limits unless others are given.
function(gyre_interpreted_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "LABEL;LIMITS" "")
    if(NOT test_LABEL)
        set(test_LABEL gpu)
    endif()
    if(NOT test_LIMITS)
        list(GET card_limits -1 test_LIMITS)
    endif()
    gyre_gpu_test(interpreted.${name} ${test_UNPARSED_ARGUMENTS}
        LABEL ${test_LABEL} LIMITS ${test_LIMITS})
    set_property(TEST ${test_LABEL}.interpreted.${name} APPEND PROPERTY ENVIRONMENT
        ${gyre_interpreter_environment})
    # The devices are there, so a test that finds none has failed.
    set_property(TEST ${test_LABEL}.interpreted.${name} PROPERTY SKIP_RETURN_CODE)
endfunction()

# A sanitizer sees nothing of NVRTC, where the time goes, so it gets little more than the threads.
gyre_gpu_program(interpreted)
if(gyre_sanitizer)
    gyre_interpreted_test(sample gpu_interpreted "r2c f32 64 3 rows")
    return()
endif()
gyre_interpreted_test(sample gpu_interpreted)

gyre_gpu_program(thresholds gpu_costs)
gyre_gpu_test(thresholds gpu_thresholds)

# A seeded share of the conformance suite. A kernel takes NVRTC about a quarter of a second. The
# wide share also runs on the A100, with so little shared memory that short lengths take two sweeps.
function(gyre_interpreted_conformance group option sample wide)
    gyre_interpreted_test(${group}
        conformance ${group} --device cuda --seed 4 ${option} ${sample} --max-elements 100000)
    set(command conformance ${group} ${option} ${wide} --max-elements 2000000 LABEL gpu-wide)
    gyre_interpreted_test(${group}.h100 ${command} --device cuda:0 --seed 5)
    gyre_interpreted_test(${group}.a100 ${command} --device cuda:1 --seed 6 LIMITS 256,16384)
endfunction()

gyre_interpreted_conformance(random --count 20 300)
gyre_interpreted_conformance(lengths --share 0.00008 0.002)
gyre_interpreted_conformance(spread --share 0.005 0.06)
gyre_interpreted_conformance(planes --share 0.0012 0.02)
gyre_interpreted_conformance(algorithms --share 0.0002 0.006)
gyre_interpreted_conformance(r2r --share 0.0004 0.004)
gyre_interpreted_conformance(edge --share 0.012 0.3)
gyre_interpreted_conformance(determinism --share 0.002 0.03)
gyre_interpreted_conformance(stages --count 30 500)
gyre_interpreted_conformance(jobs --count 30 400)
gyre_interpreted_conformance(job-edge --share 0.15 1)

# Eight passes of the matrix engine, over which the tensor cores' truncation would add up.
foreach(device 0 1 2)
    gyre_interpreted_test(truncation.${device}
        conformance algorithms --seed 1 --case 31639 --device cuda:${device})
endforeach()
