# The page, ready to be served from this folder of the build.
add_executable(example_web spectrum.c)
set_target_properties(example_web PROPERTIES
    OUTPUT_NAME spectrum SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(example_web PRIVATE gyre::gyre)
target_link_options(example_web PRIVATE --no-entry -sENVIRONMENT=web,worker
    -sEXPORTED_FUNCTIONS=_sample_array,_measure_powers,_gyre_last_error
    -sEXPORTED_RUNTIME_METHODS=HEAPF32,UTF8ToString)
configure_file(index.html . COPYONLY)
configure_file(spectrogram.js . COPYONLY)
