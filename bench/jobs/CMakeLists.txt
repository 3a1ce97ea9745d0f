# The benchmark of jobs in C. Its convolver's peer loads FFTW at run time.
add_executable(gyre_jobs_bench main.c contest.c convolver.c dealiasing.c frames.c uniform.c
    ../symbols.c)
target_link_libraries(gyre_jobs_bench PRIVATE bench_cases ${CMAKE_DL_LIBS})
set_source_files_properties(uniform.c PROPERTIES COMPILE_OPTIONS "-O3;-march=native")
