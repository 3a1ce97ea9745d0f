# Runs the command as a user would, against NumPy.
if(CMAKE_CROSSCOMPILING)
    return()
endif()

# The first Python on PATH may be a private one, beside a system Python that has the NumPy.
set(GYRE_PYTHON "" CACHE STRING "A Python that has NumPy, for the command's tests")
set(python ${GYRE_PYTHON})
if(NOT python)
    set(python python3)
    execute_process(COMMAND python3 -c "import numpy" RESULT_VARIABLE lacks_numpy ERROR_QUIET)
    if(lacks_numpy)
        set(python /usr/bin/python3)
    endif()
endif()

# These tests see no real GPU, whatever the machine has.
set(no_drivers ${CMAKE_CURRENT_BINARY_DIR}/no_drivers)
file(MAKE_DIRECTORY ${no_drivers})

set(suites fft files commands)
if(TARGET gyre_demo)
    list(APPEND suites spectrogram recordings analyses convolve long_runs)
endif()
foreach(suite ${suites})
    add_test(NAME cli_${suite} COMMAND ${python} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${suite}.py)
    set_tests_properties(cli_${suite} PROPERTIES LABELS cli ENVIRONMENT
        "GYRE=$<TARGET_FILE:gyre_cli>;OCL_ICD_VENDORS=${no_drivers};CUDA_VISIBLE_DEVICES=-1")
endforeach()

# Except this one, which takes OpenCL's first device.
if(TARGET gyre_demo)
    add_test(NAME cli_opencl COMMAND ${python} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_opencl.py)
    set(environment GYRE=$<TARGET_FILE:gyre_cli> GYRE_CACHE_DIR= GYRE_GPU_LIMITS=256,32768)
    if(GYRE_POCL_CACHE)
        list(APPEND environment POCL_CACHE_DIR=${GYRE_POCL_CACHE})
    endif()
    set_tests_properties(cli_opencl PROPERTIES
        LABELS cli SKIP_RETURN_CODE 77 ENVIRONMENT "${environment}")
endif()

set(recording /usr/share/sounds/alsa/Front_Center.wav)
if(TARGET gyre_demo AND EXISTS ${recording})
    add_test(NAME cli_demo COMMAND gyre_demo ${recording})
    set_tests_properties(cli_demo PROPERTIES LABELS cli)
endif()
