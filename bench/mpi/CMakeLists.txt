# The distributed benchmarks, which are never installed.

# The programs of drop_in.py. They have no run path, so LD_LIBRARY_PATH decides which FFTW they get.
if(TARGET gyre_fftw3_mpi)
    # So that they hold no copy of fftw_version, whose size differs.
    set_source_files_properties(client.c PROPERTIES COMPILE_OPTIONS -fPIC)
    add_executable(fftw_mpi_client_f64 client.c)
    target_link_libraries(fftw_mpi_client_f64 PRIVATE gyre_fftw3_mpi m)
    add_executable(fftw_mpi_client_f32 client.c)
    target_link_libraries(fftw_mpi_client_f32 PRIVATE gyre_fftw3f_mpi m)
    target_compile_definitions(fftw_mpi_client_f32 PRIVATE SINGLE)
    set_target_properties(fftw_mpi_client_f64 fftw_mpi_client_f32 PROPERTIES SKIP_BUILD_RPATH ON)
    add_custom_target(fftw_mpi_clients DEPENDS fftw_mpi_client_f64 fftw_mpi_client_f32)
endif()

# This one links the system's FFTW-MPI.
find_path(GYRE_FFTW_MPI_INCLUDE fftw3-mpi.h)
set(fftw_libraries)
foreach(library fftw3_mpi fftw3f_mpi fftw3 fftw3f)
    find_library(GYRE_LIBRARY_${library} ${library})
    list(APPEND fftw_libraries ${GYRE_LIBRARY_${library}})
endforeach()
if(NOT GYRE_FFTW_MPI_INCLUDE OR fftw_libraries MATCHES NOTFOUND)
    message(STATUS "Leaving out the MPI benchmark: it needs FFTW-MPI in both precisions")
    return()
endif()

add_executable(gyre_mpi_bench main.c measure.c peer.c)
target_include_directories(gyre_mpi_bench SYSTEM PRIVATE ${GYRE_FFTW_MPI_INCLUDE})
target_link_libraries(gyre_mpi_bench PRIVATE bench_cases gyre::gyre_mpi ${fftw_libraries})
