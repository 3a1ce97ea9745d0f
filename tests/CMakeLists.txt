# The test suites. `make test` leaves out the labels "large", "gpu-wide" and "fftw-programs".

# The sanitizer that this build uses, if any: asan or tsan.
set(gyre_sanitizer "")
if(CMAKE_C_FLAGS MATCHES "-fsanitize=[^ ]*address")
    set(gyre_sanitizer asan)
elseif(CMAKE_C_FLAGS MATCHES "-fsanitize=[^ ]*thread")
    set(gyre_sanitizer tsan)
endif()

if(gyre_sanitizer)
    add_compile_definitions(GYRE_SANITIZED)
endif()

include(CheckSymbolExists)
check_symbol_exists(__GLIBC__ stdlib.h gyre_has_glibc)

# A suite includes the shared headers as "support/NAME.h".
include_directories(.)
set(gyre_exports_check ${CMAKE_CURRENT_SOURCE_DIR}/support/exports.cmake)
add_subdirectory(support)

set(suites conformance abi api cli consumer mpi fftw fuzz gpu languages python)
if(WIN32)
    set(suites conformance api fftw windows)
elseif(EMSCRIPTEN)
    set(suites conformance api web)
    add_link_options(-sNODERAWFS -sEXIT_RUNTIME)
elseif(NOT gyre_has_glibc)
    set(suites conformance api)
endif()
foreach(suite ${suites})
    add_subdirectory(${suite})
endforeach()
