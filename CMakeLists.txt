# Builds libgyre and, unless it is part of another project, the command, examples and tests.
cmake_minimum_required(VERSION 3.18)

# The version is written once, in the header.
file(STRINGS include/gyre.h gyre_version REGEX "^#define GYRE_VERSION_")
string(REGEX MATCHALL "[0-9]+" gyre_version "${gyre_version}")
list(JOIN gyre_version "." gyre_version)
project(gyre VERSION ${gyre_version} LANGUAGES C
    DESCRIPTION "Fast Fourier transforms, planned once and run many times")

option(GYRE_WERROR "Treat warnings as errors" OFF)
option(GYRE_BUILD_FFTW "Build the libraries that replace FFTW" ON)
option(GYRE_BUILD_MPI "Build libgyre_mpi if MPI is found" ON)
option(GYRE_BUILD_PYTHON "Build the Python package" OFF)
option(GYRE_BUILD_TESTS "Build the tests and the examples" OFF)
option(GYRE_BUILD_BENCH "Build the benchmark" OFF)
option(GYRE_FUZZ "Build the fuzz targets with the tests (needs Clang)" OFF)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" gyre_is_top_level)
if(gyre_is_top_level)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
    set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endif()

# These settings reach this folder and those below it, never a parent project.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
add_compile_options(-Wall -Wextra $<$<BOOL:${GYRE_WERROR}>:-Werror>)
# A parent project that names no build type still gets a fast library.
add_compile_options($<$<CONFIG:>:-O3>)
add_compile_definitions($<$<CONFIG:>:NDEBUG>)

include(cmake/system.cmake)

add_library(gyre ${gyre_library_type})
add_library(gyre_static STATIC)
foreach(library gyre gyre_static)
    add_library(gyre::${library} ALIAS ${library})
    set_target_properties(${library} PROPERTIES OUTPUT_NAME gyre LINKER_LANGUAGE C)
    target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    target_link_libraries(${library} PRIVATE ${gyre_system_libraries})
endforeach()
if(gyre_library_type STREQUAL STATIC) # its file would be that of gyre_static
    set_target_properties(gyre PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
set_target_properties(gyre PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
# Lazy binding would run the dynamic linker inside the first call from an audio callback.
target_link_options(gyre PRIVATE ${gyre_binding_options})
gyre_export_functions(gyre ${PROJECT_SOURCE_DIR}/include/gyre.h)

# Compiles sources once, as the object library `name`, for both the shared and the static library.
function(gyre_add_objects name)
    add_library(${name} OBJECT ${ARGN})
    set_target_properties(${name} PROPERTIES
        POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    # Merged loads of pointers that were just stored one by one stall a short transform.
    target_compile_options(${name} PRIVATE -fno-tree-slp-vectorize ${gyre_object_options})
    target_include_directories(${name} PRIVATE
        ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
    target_sources(gyre PRIVATE $<TARGET_OBJECTS:${name}>)
    target_sources(gyre_static PRIVATE $<TARGET_OBJECTS:${name}>)
endfunction()

list(TRANSFORM gyre_system_folders REPLACE ".+" "src/base/\\0/*.c" OUTPUT_VARIABLE gyre_patterns)
file(GLOB gyre_base_sources CONFIGURE_DEPENDS src/base/*.c ${gyre_patterns})
gyre_add_objects(gyre_base_objects ${gyre_base_sources})
file(GLOB gyre_common_sources CONFIGURE_DEPENDS
    src/api/*.c src/math/*.c src/plan/*.c src/plan/jobs/*.c)
gyre_add_objects(gyre_common ${gyre_common_sources})
include(src/engine.cmake)

if(NOT gyre_is_top_level)
    return()
endif()

# libgyre hides src/base/, so each client links what it needs of that from this archive.
list(TRANSFORM gyre_system_folders REPLACE ".+" "src/base/\\0/client/*.c"
    OUTPUT_VARIABLE gyre_patterns)
file(GLOB gyre_client_sources CONFIGURE_DEPENDS ${gyre_patterns})
add_library(gyre_base STATIC $<TARGET_OBJECTS:gyre_base_objects> ${gyre_client_sources})
target_include_directories(gyre_base PUBLIC src)
target_link_libraries(gyre_base INTERFACE ${gyre_system_libraries})

include(cmake/install.cmake)
if(NOT EMSCRIPTEN)
    add_subdirectory(cli)
endif()
if(GYRE_BUILD_MPI)
    find_package(MPI 3 COMPONENTS C)
endif()
if(MPI_C_FOUND)
    add_subdirectory(mpi)
endif()
if(GYRE_BUILD_FFTW)
    add_subdirectory(fftw)
endif()
if(GYRE_BUILD_PYTHON)
    add_subdirectory(python)
endif()
if(GYRE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(examples)
    add_subdirectory(tests)
endif()
if(GYRE_BUILD_BENCH)
    add_subdirectory(bench)
endif()
