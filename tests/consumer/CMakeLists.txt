# Builds the program in project/ outside the tree, in each way that users get the library.
if(CMAKE_CROSSCOMPILING)
    return()
endif()

set(installing find_package pkg_config)
if(TARGET gyre_fftw3)
    list(APPEND installing fftw)
endif()
foreach(way ${installing} fetch_content)
    add_test(NAME consumer_${way}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${way} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
    set_tests_properties(consumer_${way} PROPERTIES
        LABELS consumer ENVIRONMENT "CC=${CMAKE_C_COMPILER};CFLAGS=${CMAKE_C_FLAGS}")
endforeach()
# Installing writes a manifest into the build folder.
list(TRANSFORM installing PREPEND consumer_)
set_tests_properties(${installing} PROPERTIES RESOURCE_LOCK install)
