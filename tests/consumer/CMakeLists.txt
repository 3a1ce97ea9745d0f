# Builds the program in project/ outside the tree, in each way that users find an installed Gyre.
# tests/release/ builds it on the source archive.
if(CMAKE_CROSSCOMPILING)
    return()
endif()

set(installing find_package pkg_config)
if(TARGET gyre_fftw3)
    list(APPEND installing fftw)
endif()
if(TARGET gyre_mpi)
    list(APPEND installing mpi)
    # Never built here: it only gives clang-tidy the command that finds MPI's header.
    add_library(consumer_mpi_source OBJECT EXCLUDE_FROM_ALL
        project/distributed.c project/fftw_distributed.c)
    target_link_libraries(consumer_mpi_source PRIVATE gyre_mpi)
    target_include_directories(consumer_mpi_source PRIVATE ${PROJECT_SOURCE_DIR}/fftw/include)
endif()
foreach(way ${installing})
    add_test(NAME consumer_${way}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${way} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
    set_tests_properties(consumer_${way} PROPERTIES
        LABELS consumer ENVIRONMENT "CC=${CMAKE_C_COMPILER};CFLAGS=${CMAKE_C_FLAGS}")
endforeach()
if(TARGET gyre_mpi)
    set_property(TEST consumer_mpi APPEND PROPERTY ENVIRONMENT
        MPICC=${MPI_C_COMPILER} MPIEXEC=${MPIEXEC_EXECUTABLE} ${gyre_mpi_test_environment})
endif()
# Installing writes a manifest into the build folder.
list(TRANSFORM installing PREPEND consumer_)
set_tests_properties(${installing} PROPERTIES RESOURCE_LOCK install)
