# libgyre_mpi, a client of gyre.h that compiles in a few files of src/.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(gyre_mpi SHARED ${sources}
    ${PROJECT_SOURCE_DIR}/src/base/handle.c ${PROJECT_SOURCE_DIR}/src/base/record.c
    ${PROJECT_SOURCE_DIR}/src/math/extended.c ${PROJECT_SOURCE_DIR}/src/math/roots.c)
add_library(gyre::gyre_mpi ALIAS gyre_mpi)
set_target_properties(gyre_mpi PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0
    C_VISIBILITY_PRESET hidden INSTALL_RPATH "${gyre_origin}")
target_include_directories(gyre_mpi PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(gyre_mpi PUBLIC gyre MPI::MPI_C PRIVATE m ${CMAKE_THREAD_LIBS_INIT})

# A package of its own, so that find_package(gyre) never needs MPI.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gyre_mpi)
install(TARGETS gyre_mpi EXPORT gyre_mpi INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES include/gyre_mpi.h TYPE INCLUDE)
install(EXPORT gyre_mpi NAMESPACE gyre:: FILE targets.cmake DESTINATION ${package_folder})
install(FILES gyre_mpiConfig.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/gyreConfigVersion.cmake DESTINATION ${package_folder}
    RENAME gyre_mpiConfigVersion.cmake)
configure_file(gyre_mpi.pc.in gyre_mpi.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gyre_mpi.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# Open MPI's settings for tests: more processes than there may be cores, all within one machine.
set(environment OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_hwloc_base_binding_policy=none
    OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader
    OMPI_MCA_oob_tcp_if_include=127.0.0.0/8)
set(gyre_mpi_test_environment ${environment} PARENT_SCOPE)

function(gyre_add_mpi_test name processes target)
    add_test(NAME ${name} COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${processes}
        $<TARGET_FILE:${target}> ${ARGN})
    set_tests_properties(${name} PROPERTIES LABELS mpi TIMEOUT 600 PROCESSORS 2
        ENVIRONMENT "${gyre_mpi_test_environment}")
endfunction()
