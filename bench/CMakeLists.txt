# The benchmark: a client of gyre.h that loads its peers at run time.
add_executable(gyre_bench
    arrays.c cases.c main.c measure.c options.c peers.c random_cases.c report.c support.c sweep.c)
target_compile_definitions(gyre_bench PRIVATE _GNU_SOURCE)
target_link_libraries(gyre_bench PRIVATE gyre::gyre m ${CMAKE_DL_LIBS})
set_target_properties(gyre_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
