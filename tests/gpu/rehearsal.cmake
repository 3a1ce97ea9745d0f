# Runs scripts/gpu-check.sh whole, on a CUDA toolkit that is made of the stand-ins.
if(gyre_sanitizer) # the script makes a build of its own, which has none
    return()
endif()
if(NOT TARGET interpreter_cufft OR NOT TARGET gyre_python)
    gyre_skipped_test(rehearsal "it needs NVRTC, the headers of CUDA and the Python package")
    return()
endif()

set(stand_ins ${PROJECT_SOURCE_DIR}/tests/support/mock)
set(toolkit ${CMAKE_CURRENT_BINARY_DIR}/toolkit)
get_target_property(libraries interpreter_cuda LIBRARY_OUTPUT_DIRECTORY)
get_filename_component(nvrtc_folder ${GYRE_NVRTC} DIRECTORY)
file(GLOB nvrtc_files ${nvrtc_folder}/libnvrtc*.so.*)

function(gyre_link_into_toolkit folder)
    file(MAKE_DIRECTORY ${toolkit}/${folder})
    foreach(file ${ARGN})
        get_filename_component(name ${file} NAME)
        string(REGEX REPLACE "\\.sh$" "" name ${name})
        file(CREATE_LINK ${file} ${toolkit}/${folder}/${name} SYMBOLIC)
    endforeach()
endfunction()

gyre_link_into_toolkit(bin ${stand_ins}/compute-sanitizer.sh)
gyre_link_into_toolkit(include
    ${GYRE_CUDA_HEADERS}/cuda.h ${GYRE_CUDA_HEADERS}/nvrtc.h ${stand_ins}/cufftXt.h)
gyre_link_into_toolkit(lib64
    ${libraries}/libcuda.so ${libraries}/libcufft.so ${libraries}/libnvrtc.so ${nvrtc_files})
# CMake knows a toolkit by these, of which the programs use none.
file(TOUCH ${toolkit}/include/cuda_runtime.h ${toolkit}/lib64/libcudart.so)
file(WRITE ${toolkit}/bin/nvcc "#!/bin/sh\necho 'Cuda compilation tools, release 12.0, V12.0.0'\n")
execute_process(COMMAND chmod +x ${toolkit}/bin/nvcc)

# The script's build takes its objects from this one, and so must choose the same instruction sets.
set(folder ${CMAKE_CURRENT_BINARY_DIR}/rehearsal)
set(launcher ${stand_ins}/reuse-object.sh ${PROJECT_BINARY_DIR} ${folder}/gpu-check)
set(options ${CMAKE_CURRENT_BINARY_DIR}/rehearsal-options.cmake)
file(WRITE ${options} "set(CMAKE_C_COMPILER_LAUNCHER \"${launcher}\" CACHE STRING \"\")\n")
foreach(name CMAKE_C_COMPILER GYRE_ISAS GYRE_EMULATE_AVX512 GYRE_WERROR)
    file(APPEND ${options} "set(${name} \"${${name}}\" CACHE STRING \"\" FORCE)\n")
endforeach()

get_directory_property(python DIRECTORY ${PROJECT_SOURCE_DIR}/python DEFINITION Python_EXECUTABLE)
add_test(NAME gpu.rehearsal
    COMMAND ${stand_ins}/rehearse.sh ${folder} -C ${options} -DCUDAToolkit_ROOT=${toolkit})
set(environment LD_LIBRARY_PATH=${libraries} GYRE_NVRTC=${GYRE_NVRTC}
    PATH=${toolkit}/bin:$ENV{PATH} PYTHON=${python} PYTHONDONTWRITEBYTECODE=1
    PYTHONPATH=${stand_ins}:${PROJECT_SOURCE_DIR}/tests/python)
set_tests_properties(gpu.rehearsal PROPERTIES LABELS gpu TIMEOUT 900 ENVIRONMENT "${environment}")

# Never built: it gives clang-tidy the commands for bench/cuda where there is no toolkit.
file(GLOB benchmark_sources CONFIGURE_DEPENDS ${bench}/cuda/*.c)
add_library(gpu_benchmark_sources OBJECT EXCLUDE_FROM_ALL ${benchmark_sources})
target_include_directories(gpu_benchmark_sources SYSTEM PRIVATE ${toolkit}/include)
target_link_libraries(gpu_benchmark_sources PRIVATE gpu_support)
