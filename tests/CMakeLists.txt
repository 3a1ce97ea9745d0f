# The test suites. `make test` runs all but the label "large"; sanitizers run "sample" and "api".
foreach(suite conformance api cli consumer fuzz)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${suite}/CMakeLists.txt)
        add_subdirectory(${suite})
    endif()
endforeach()
