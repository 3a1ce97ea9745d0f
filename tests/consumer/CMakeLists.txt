# Builds the program in project/ outside the tree, in each way that users get the library.
if(CMAKE_CROSSCOMPILING)
    return()
endif()

foreach(way find_package pkg_config fftw fetch_content)
    add_test(NAME consumer_${way}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${way} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
    set_tests_properties(consumer_${way} PROPERTIES
        LABELS consumer ENVIRONMENT "CC=${CMAKE_C_COMPILER};CFLAGS=${CMAKE_C_FLAGS}")
endforeach()
# Installing writes a manifest into the build folder.
set_tests_properties(consumer_find_package consumer_pkg_config consumer_fftw
    PROPERTIES RESOURCE_LOCK install)
