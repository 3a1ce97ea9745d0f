# Tests the package that the build tree holds. GYRE_PYTHON needs what requirements.txt lists.
if(NOT TARGET gyre_python)
    return()
endif()

get_directory_property(python DIRECTORY ${PROJECT_SOURCE_DIR}/python DEFINITION Python_EXECUTABLE)
set(environment PYTHONPATH=${PROJECT_BINARY_DIR}/python)

if(gyre_sanitizer)
    set(Python_EXECUTABLE ${python})
    find_package(Python REQUIRED COMPONENTS Interpreter Development.Embed)
    add_executable(sanitized_python interpreter.c)
    # A sanitizer looks for the C++ runtime at the start, and SciPy throws exceptions later.
    target_link_libraries(sanitized_python PRIVATE Python::Python -Wl,--no-as-needed stdc++)
    set(python sanitized_python)
    # A report that pytest had captured would end with the process.
    set(environment ${environment}:${Python_SITELIB} PYTEST_ADDOPTS=--capture=sys)
endif()
if(gyre_sanitizer STREQUAL asan)
    # Small objects come from malloc, where it sees them. CPython and NumPy do not free all at exit,
    # so leaks are left to test_memory.py.
    list(APPEND environment PYTHONMALLOC=malloc LSAN_OPTIONS=detect_leaks=0)
endif()

# Under a sanitizer, these are slow and run no code of Gyre's that the other tests do not.
set(options "")
if(gyre_sanitizer)
    set(options --hypothesis-profile=brief)
    foreach(name dask librosa runner)
        list(APPEND options --ignore=${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    endforeach()
endif()
# These look for bad addresses and values, which is the address sanitizer's part.
if(gyre_sanitizer STREQUAL tsan)
    foreach(name arguments memory numpy_fft signal stages)
        list(APPEND options --ignore=${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    endforeach()
endif()

add_test(NAME python COMMAND ${python} -B -m pytest ${CMAKE_CURRENT_SOURCE_DIR} ${options})
set_tests_properties(python PROPERTIES
    LABELS python TIMEOUT 900 COST 100 ENVIRONMENT "${environment}")

if(NOT gyre_sanitizer)
    add_test(NAME python.numpy
        COMMAND ${python} -B -m pytest -c ${CMAKE_CURRENT_SOURCE_DIR}/pytest.ini
            -p numpy_on_gyre --through module --pyargs numpy.fft)
    add_test(NAME python.oldest_numpy
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/oldest_numpy.sh ${python} ${CMAKE_CURRENT_BINARY_DIR})
    set_tests_properties(python.numpy python.oldest_numpy PROPERTIES LABELS python TIMEOUT 900
        SKIP_RETURN_CODE 77 ENVIRONMENT "${environment}:${CMAKE_CURRENT_SOURCE_DIR}")
endif()

# A sanitizer sees nothing of NVRTC or of the kernels, and test_cuda.py shows it the rest.
if(TARGET interpreter_cuda AND NOT gyre_sanitizer)
    add_test(NAME python.interpreted
        COMMAND ${python} -B -m pytest ${CMAKE_CURRENT_SOURCE_DIR}/cuda_values.py
            ${CMAKE_CURRENT_SOURCE_DIR}/cuda_jobs.py)
    set_tests_properties(python.interpreted PROPERTIES LABELS python TIMEOUT 900
        ENVIRONMENT "${environment};${gyre_interpreter_environment};GYRE_CACHE_DIR=")
endif()
