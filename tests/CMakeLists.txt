# The test suites. `make test` runs all but the label "large"; sanitizers run "sample" and "api".
foreach(suite conformance api cli consumer fuzz)
    add_subdirectory(${suite})
endforeach()
