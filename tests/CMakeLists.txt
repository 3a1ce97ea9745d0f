# The test suites. `make test` leaves out the labels "large", "gpu-wide" and "fftw-programs";
# sanitizers run "sample" and "api".
foreach(suite conformance api cli consumer fftw fuzz gpu mpi python)
    add_subdirectory(${suite})
endforeach()
