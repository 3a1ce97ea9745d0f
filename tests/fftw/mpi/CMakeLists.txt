# Tests of FFTW's MPI libraries. Those named mpi.* run under MPICH too.
if(NOT TARGET gyre_fftw3_mpi)
    return()
endif()

function(gyre_fftw_mpi_program name source)
    gyre_fftw_program(mpi_${name} ${source})
    target_link_libraries(fftw_mpi_${name} PRIVATE ${ARGN})
    add_dependencies(mpi_tests fftw_mpi_${name})
endfunction()

gyre_fftw_mpi_program(random_f64 random.c gyre_fftw3_mpi)
gyre_fftw_mpi_program(random_f32 random.c gyre_fftw3f_mpi)
target_compile_definitions(fftw_mpi_random_f32 PRIVATE SINGLE)
gyre_fftw_mpi_program(plans plans.c gyre_fftw3_mpi gyre_fftw3_threads)
gyre_fftw_mpi_program(static random.c gyre_fftw3_mpi_static gyre_fftw3_static MPI::MPI_C m)
target_include_directories(fftw_mpi_static PRIVATE ${PROJECT_SOURCE_DIR}/fftw/include)

gyre_add_mpi_test(mpi.fftw_static 1 fftw_mpi_static 1000 200)
gyre_add_mpi_test(mpi.fftw_random_on_2 2 fftw_mpi_random_f32 2000 300)
gyre_add_mpi_test(mpi.fftw_random_on_4 4 fftw_mpi_random_f64 4000 100)
gyre_add_mpi_test(mpi.fftw_random_on_5 5 fftw_mpi_random_f32 5000 60)
gyre_add_mpi_test(mpi.fftw_plans 3 fftw_mpi_plans)

# These run one program on FFTW's libraries and on ours.
function(gyre_fftw_mpi_comparison name label)
    gyre_fftw_test(${name} ${label} ${ARGN})
    set_property(TEST fftw.${name} APPEND PROPERTY ENVIRONMENT ${gyre_mpi_test_environment}
        MPIEXEC=${MPIEXEC_EXECUTABLE} PYTHONPATH=${programs})
    set_tests_properties(fftw.${name} PROPERTIES PROCESSORS 2)
endfunction()

gyre_fftw_mpi_comparison(mpb fftw-programs python3 -B ${programs}/test_mpb.py)
find_path(GYRE_FFTW_MPI_INCLUDE fftw3-mpi.h)
find_program(GYRE_MPIFORT mpifort)
if(NOT GYRE_FFTW_MPI_INCLUDE OR NOT GYRE_MPIFORT OR NOT GYRE_GFORTRAN)
    gyre_fftw_test(mpi_clients fftw sh -c "echo needs FFTW-MPI and mpifort && exit 77")
    return()
endif()
gyre_fftw_mpi_comparison(mpi_clients fftw python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_clients.py
    ${PROJECT_BINARY_DIR}/fftw/include ${GYRE_FFTW_MPI_INCLUDE})
