if(EMSCRIPTEN)
    add_subdirectory(web)
    return()
endif()

# Each example checks its own result, so each is also a test.
foreach(example find_tone mel_spectrogram convolve one_call audio_callback any_device)
    add_executable(example_${example} ${example}.c)
    target_link_libraries(example_${example} PRIVATE gyre::gyre m)
    add_test(NAME example_${example} COMMAND example_${example})
    set_tests_properties(example_${example} PROPERTIES LABELS example)
endforeach()

add_test(NAME example_any_device_opencl COMMAND example_any_device opencl)
set_tests_properties(example_any_device_opencl PROPERTIES LABELS gpu SKIP_RETURN_CODE 77
    ENVIRONMENT GYRE_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/kernels)

if(TARGET gyre_mpi)
    add_executable(example_poisson_mpi poisson_mpi.c)
    target_link_libraries(example_poisson_mpi PRIVATE gyre::gyre_mpi m)
    foreach(processes 3 4)
        gyre_add_mpi_test(example_poisson_mpi_${processes} ${processes} example_poisson_mpi)
    endforeach()
endif()
