# A libFuzzer run of the .npy reader, which is compiled again here with instrumentation.
set(cli ${PROJECT_SOURCE_DIR}/cli)
include_directories(${cli} ${PROJECT_SOURCE_DIR}/include)
add_compile_definitions(_GNU_SOURCE)
if(NOT GYRE_FUZZ)
    # Compiled all the same, so that every build and the linter see it.
    add_library(fuzz_npy OBJECT fuzz_npy.c)
    return()
endif()

set(instrumentation -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
add_executable(fuzz_npy fuzz_npy.c ${cli}/npy.c ${cli}/npy_header.c ${cli}/report.c ${cli}/shape.c)
target_compile_options(fuzz_npy PRIVATE -g ${instrumentation})
target_link_options(fuzz_npy PRIVATE ${instrumentation})
target_link_libraries(fuzz_npy PRIVATE gyre_cli_common) # for its libraries

# New inputs go to the first folder. The malloc limit holds the reader to checking sizes first.
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/corpus)
add_test(NAME fuzz_npy COMMAND fuzz_npy
    -max_total_time=20 -max_len=1024 -malloc_limit_mb=32 -close_fd_mask=2 -verbosity=0
    -dict=${CMAKE_CURRENT_SOURCE_DIR}/npy.dict corpus ${CMAKE_CURRENT_SOURCE_DIR}/seeds)
set_tests_properties(fuzz_npy PROPERTIES LABELS fuzz)
