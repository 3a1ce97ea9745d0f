# Tests of libgyre_mpi, with all processes on one machine.
if(NOT TARGET gyre_mpi)
    return()
endif()

# The header of a later release, with one more field in each struct that may grow.
set(header ${PROJECT_SOURCE_DIR}/mpi/include/gyre_mpi.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} grown)
string(REGEX REPLACE "} gyre_mpi_(problem|info);" "    int64_t later_field;\n\\0" grown "${grown}")
file(CONFIGURE OUTPUT later/gyre_mpi.h CONTENT "${grown}" @ONLY)

# A static copy, whose allocations the linker can wrap. It has that header, takes any count above 5
# for one that is past MPI's int, and saves memory and slices messages on the smallest arrays.
get_target_property(sources gyre_mpi SOURCES)
add_library(mpi_copy STATIC ${sources})
target_compile_definitions(mpi_copy PRIVATE GYRE_MPI_LARGEST_COUNT=5 GYRE_MPI_NEGLIGIBLE_BYTES=0
    GYRE_MPI_SHORTEST_SLICE=64)
target_include_directories(mpi_copy PRIVATE
    ${CMAKE_CURRENT_BINARY_DIR}/later ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(mpi_copy PUBLIC gyre_static MPI::MPI_C)

# These link neither library, since each program must get only the one that it names.
add_library(mpi_support OBJECT support.c)
target_include_directories(mpi_support PUBLIC
    ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/mpi/include)
target_link_libraries(mpi_support PUBLIC MPI::MPI_C m)
add_library(mpi_trials OBJECT generate.c verify.c)
target_link_libraries(mpi_trials PRIVATE mpi_support)

foreach(name abi errors exchanges failures folded large slices suggest)
    add_executable(mpi_${name} ${name}.c)
    target_link_libraries(mpi_${name} PRIVATE mpi_support gyre_mpi)
endforeach()
set_target_properties(mpi_abi PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(mpi_abi PRIVATE -pedantic-errors)
target_link_libraries(mpi_failures PRIVATE Threads::Threads)
target_link_libraries(mpi_slices PRIVATE mpi_trials)
add_executable(mpi_random random.c)
target_link_libraries(mpi_random PRIVATE mpi_trials mpi_support gyre_mpi)
add_executable(mpi_random_counts random.c)
target_link_libraries(mpi_random_counts PRIVATE mpi_trials mpi_support mpi_copy)
add_executable(mpi_memory memory.c)
target_link_libraries(mpi_memory PRIVATE mpi_support mpi_copy support_watch)
add_executable(mpi_records records.c)
target_link_libraries(mpi_records PRIVATE mpi_support mpi_copy)

add_library(mpi_yield MODULE yield.c)
target_link_libraries(mpi_yield PRIVATE ${CMAKE_DL_LIBS})

# Builds the programs of this folder alone.
get_directory_property(targets BUILDSYSTEM_TARGETS)
add_custom_target(mpi_tests)
add_dependencies(mpi_tests ${targets})

foreach(processes 1 2 3 4 7)
    gyre_add_mpi_test(mpi.random_on_${processes} ${processes} mpi_random ${processes}0000 300)
endforeach()
gyre_add_mpi_test(mpi.long_counts 3 mpi_random_counts 0 600)
foreach(processes 2 3)
    gyre_add_mpi_test(mpi.slices_on_${processes} ${processes} mpi_slices)
endforeach()
gyre_add_mpi_test(mpi.failures 2 mpi_failures)
gyre_add_mpi_test(mpi.folded 3 mpi_folded)
gyre_add_mpi_test(mpi.records 2 mpi_records)
gyre_add_mpi_test(mpi.errors 3 mpi_errors)
gyre_add_mpi_test(mpi.exchanges 8 mpi_exchanges)
gyre_add_mpi_test(mpi.memory 4 mpi_memory)

add_test(NAME mpi.abi COMMAND mpi_abi)
add_test(NAME mpi.suggest COMMAND mpi_suggest)
add_test(NAME mpi.exports COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM}
    -DLIBRARY=$<TARGET_FILE:gyre_mpi> -DHEADER=${header} -P ${gyre_exports_check})
set_tests_properties(mpi.abi mpi.suggest mpi.exports PROPERTIES LABELS mpi)

# The sanitizers' share. Open MPI leaks by itself, so leaks are left to mpi.memory's own count.
set(sample mpi.long_counts mpi.errors mpi.memory mpi.records mpi.suggest)
set_property(TEST ${sample} APPEND PROPERTY LABELS sample)
set_property(TEST ${sample} APPEND PROPERTY ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)

# 2048 reals an array, so 2^20 arrays make 2^31.
gyre_add_mpi_test(mpi.large 2 mpi_large 1048579)
set_tests_properties(mpi.large PROPERTIES LABELS large RUN_SERIAL ON)
