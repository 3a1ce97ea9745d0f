# The test suites. `make test` leaves out the labels "large" and "gpu-wide"; sanitizers run "sample"
# and "api".
foreach(suite conformance api cli consumer fuzz gpu)
    add_subdirectory(${suite})
endforeach()
