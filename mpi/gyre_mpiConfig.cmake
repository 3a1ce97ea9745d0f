# Gives the target gyre::gyre_mpi.
include(CMakeFindDependencyMacro)
find_dependency(MPI COMPONENTS C)
find_dependency(gyre HINTS ${CMAKE_CURRENT_LIST_DIR}/../gyre)
include(${CMAKE_CURRENT_LIST_DIR}/targets.cmake)
