# A user's project: fetches Gyre from GYRE_URL if that is set, and otherwise finds it installed.
cmake_minimum_required(VERSION 3.18)
project(consumer C)

if(WITH_MPI)
    find_package(gyre_mpi 0.1 REQUIRED)
    add_executable(distributed distributed.c)
    target_link_libraries(distributed PRIVATE gyre::gyre_mpi)
    return()
endif()

if(GYRE_URL)
    include(FetchContent)
    FetchContent_Declare(gyre GIT_REPOSITORY ${GYRE_URL} GIT_TAG main)
    FetchContent_MakeAvailable(gyre)
else()
    find_package(gyre 0.1 REQUIRED)
endif()

add_executable(with_shared main.c)
target_link_libraries(with_shared PRIVATE gyre::gyre)
add_executable(with_static main.c)
target_link_libraries(with_static PRIVATE gyre::gyre_static)
