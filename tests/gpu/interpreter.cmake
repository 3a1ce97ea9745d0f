# Tests that run NVRTC's PTX on the interpreter in tests/support/ptx.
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
