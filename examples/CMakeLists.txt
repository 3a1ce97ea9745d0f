# Each example checks its own result, so each is also a test.
foreach(example find_tone convolve one_call audio_callback)
    add_executable(example_${example} ${example}.c)
    target_link_libraries(example_${example} PRIVATE gyre::gyre m)
    add_test(NAME example_${example} COMMAND example_${example})
    set_tests_properties(example_${example} PROPERTIES LABELS example)
endforeach()
