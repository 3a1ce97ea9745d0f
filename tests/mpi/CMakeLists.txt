# Tests of libgyre_mpi, with all processes on one machine.
if(NOT TARGET gyre_mpi)
    return()
endif()

# A static copy, whose allocations the linker can wrap. It takes any count above 5 for one that is
# past MPI's int, and saves memory and slices messages on the smallest arrays.
get_target_property(sources gyre_mpi SOURCES)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/mpi/)
add_library(mpi_copy STATIC ${sources})
target_compile_definitions(mpi_copy PRIVATE GYRE_MPI_LARGEST_COUNT=5 GYRE_MPI_NEGLIGIBLE_BYTES=0
    GYRE_MPI_SHORTEST_SLICE=64)
target_include_directories(mpi_copy PUBLIC ${PROJECT_SOURCE_DIR}/mpi/include)
target_link_libraries(mpi_copy PUBLIC gyre_static MPI::MPI_C)

# These link neither library, since each program must get only the one that it names.
add_library(mpi_support OBJECT support.c)
target_include_directories(mpi_support PUBLIC
    ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/mpi/include)
target_link_libraries(mpi_support PUBLIC MPI::MPI_C m)
add_library(mpi_trials OBJECT generate.c random.c)
target_link_libraries(mpi_trials PRIVATE mpi_support)

foreach(name abi errors exchanges large suggest)
    add_executable(mpi_${name} ${name}.c)
    target_link_libraries(mpi_${name} PRIVATE mpi_support gyre_mpi)
endforeach()
set_target_properties(mpi_abi PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(mpi_abi PRIVATE -pedantic-errors)
add_executable(mpi_random)
target_link_libraries(mpi_random PRIVATE mpi_trials mpi_support gyre_mpi)
add_executable(mpi_random_counts)
target_link_libraries(mpi_random_counts PRIVATE mpi_trials mpi_support mpi_copy)
add_executable(mpi_memory memory.c)
target_link_libraries(mpi_memory PRIVATE mpi_support mpi_copy api_watch)

foreach(processes 1 2 3 4 7)
    gyre_add_mpi_test(mpi.random_on_${processes} ${processes} mpi_random ${processes}0000 300)
endforeach()
gyre_add_mpi_test(mpi.long_counts 3 mpi_random_counts 0 600)
gyre_add_mpi_test(mpi.errors 3 mpi_errors)
gyre_add_mpi_test(mpi.exchanges 8 mpi_exchanges)
gyre_add_mpi_test(mpi.memory 4 mpi_memory)

add_test(NAME mpi.abi COMMAND mpi_abi)
add_test(NAME mpi.suggest COMMAND mpi_suggest)
add_test(NAME mpi.exports COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM}
    -DLIBRARY=$<TARGET_FILE:gyre_mpi> -DHEADER=${PROJECT_SOURCE_DIR}/mpi/include/gyre_mpi.h
    -P ${PROJECT_SOURCE_DIR}/tests/api/exports.cmake)
set_tests_properties(mpi.abi mpi.suggest mpi.exports PROPERTIES LABELS mpi)

# The sanitizers' share. Open MPI leaks by itself, so leaks are left to mpi.memory's own count.
set(sample mpi.long_counts mpi.errors mpi.memory mpi.suggest)
set_property(TEST ${sample} APPEND PROPERTY LABELS sample)
set_property(TEST ${sample} APPEND PROPERTY ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)

# 2048 reals an array, so 2^20 arrays make 2^31.
gyre_add_mpi_test(mpi.large 2 mpi_large 1048579)
set_tests_properties(mpi.large PROPERTIES LABELS large RUN_SERIAL ON)
