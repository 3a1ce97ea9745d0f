# The benchmarks, all clients of the public headers. The CPU's loads its peers at run time.
add_compile_definitions(_GNU_SOURCE)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_library(bench_cases STATIC arrays.c cases.c support.c)
target_include_directories(bench_cases PUBLIC .)
target_link_libraries(bench_cases PUBLIC gyre::gyre gyre_base)

add_executable(gyre_times systems/times.c gyre_library.c runner.c)
target_link_libraries(gyre_times PRIVATE bench_cases)
if(WIN32)
    target_include_directories(bench_cases PUBLIC ${PROJECT_SOURCE_DIR}/src/base/windows/client)
    return()
elseif(EMSCRIPTEN)
    target_link_options(gyre_times PRIVATE -sNODERAWFS)
    return()
endif()

add_executable(gyre_bench alternatives.c baseline.c fftw_library.c gyre_library.c ipp_library.c
    main.c measure.c options.c peers.c processes.c random_cases.c regret.c report.c runner.c sweep.c
    symbols.c)
target_link_libraries(gyre_bench PRIVATE bench_cases)

add_subdirectory(jobs)
if(TARGET gyre_mpi)
    add_subdirectory(mpi)
endif()

find_package(CUDAToolkit 12 QUIET)
if(NOT TARGET CUDA::cufft OR NOT TARGET CUDA::nvrtc OR NOT TARGET CUDA::cuda_driver)
    message(STATUS "Leaving out the CUDA benchmark: it needs the CUDA toolkit, 12 or later")
    return()
endif()

add_library(bench_cuda STATIC cuda/device.c cuda/series.c cuda/table.c cuda/timing.c)
target_link_libraries(bench_cuda PUBLIC bench_cases CUDA::cuda_driver)

add_executable(gyre_cuda_graph cuda/graph.c)
target_link_libraries(gyre_cuda_graph PRIVATE bench_cuda)

add_executable(gyre_cuda_bench cuda/main.c cuda/measure.c cuda/report.c)
target_link_libraries(gyre_cuda_bench PRIVATE bench_cuda CUDA::cufft)

add_executable(gyre_cuda_jobs cuda/jobs_main.c cuda/jobs.c cuda/kernels.c cuda/pipeline.c)
target_link_libraries(gyre_cuda_jobs PRIVATE bench_cuda CUDA::cufft CUDA::nvrtc)
# NVRTC opens a file beside it, which an RPATH finds and a RUNPATH does not.
target_link_options(gyre_cuda_jobs PRIVATE LINKER:--disable-new-dtags)
