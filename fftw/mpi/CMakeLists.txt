# FFTW's MPI libraries, on top of libgyre_mpi.
include(fortran.cmake)
set(c_header ${PROJECT_SOURCE_DIR}/fftw/include/fftw3-mpi.h)
set(fortran_header ${fortran_headers}/fftw3-mpi.f03)
set(fortran_wrappers ${CMAKE_CURRENT_BINARY_DIR}/fortran_wrappers.c)
gyre_write_fortran_mpi(${c_header} ${fortran_header} ${fortran_wrappers})

function(gyre_add_fftw_mpi name definitions)
    gyre_add_fftw_library(${name}_mpi "${definitions}"
        distributed.c layout.c local_size.c planners.c wisdom.c ${fortran_wrappers})
    target_include_directories(gyre_${name}_mpi PRIVATE .)
    target_link_libraries(gyre_${name}_mpi PUBLIC gyre_${name} MPI::MPI_C
        PRIVATE gyre_mpi gyre_base)
    # The archive holds all of libgyre_mpi, so that "-lfftw3_mpi -lfftw3 -lm" is enough.
    target_sources(gyre_${name}_mpi_static PRIVATE $<TARGET_OBJECTS:gyre_mpi>)
endfunction()

gyre_add_fftw_mpi(fftw3 "")
gyre_add_fftw_mpi(fftw3f GYRE_FFTW_SINGLE)
install(FILES ${c_header} ${fortran_header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/gyre-fftw)
