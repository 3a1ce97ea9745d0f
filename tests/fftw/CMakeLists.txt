# Tests of the libraries that stand in for FFTW. Those labelled "api" need nothing else; "fftw" and
# "fftw-programs" compare with the system's FFTW.
if(NOT TARGET gyre_fftw3)
    return()
endif()

function(gyre_fftw_program name)
    add_executable(fftw_${name} ${ARGN})
    target_link_libraries(fftw_${name} PRIVATE support_system)
    if(WIN32)
        # Beside the DLLs, where Windows looks first.
        set_target_properties(fftw_${name} PROPERTIES
            RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/gyre-fftw)
    elseif(NOT APPLE)
        # An RPATH, unlike a RUNPATH, comes before an FFTW in LD_LIBRARY_PATH.
        target_link_options(fftw_${name} PRIVATE LINKER:--disable-new-dtags)
    endif()
endfunction()

function(gyre_fftw_test name label)
    add_test(NAME fftw.${name} COMMAND ${ARGN})
    set_tests_properties(fftw.${name} PROPERTIES LABELS ${label} TIMEOUT 600 SKIP_RETURN_CODE 77
        ENVIRONMENT GYRE_FFTW=$<TARGET_FILE_DIR:gyre_fftw3>)
endfunction()

foreach(topic planner threads wisdom)
    gyre_fftw_program(${topic}_f64 ${topic}.c)
    target_link_libraries(fftw_${topic}_f64 PRIVATE gyre_fftw3_threads)
    gyre_fftw_program(${topic}_f32 ${topic}.c)
    target_link_libraries(fftw_${topic}_f32 PRIVATE gyre_fftw3f_threads)
    target_compile_definitions(fftw_${topic}_f32 PRIVATE SINGLE)
endforeach()
foreach(name planner_f64 planner_f32 threads_f64 threads_f32)
    gyre_fftw_test(${name} api fftw_${name})
endforeach()
set(sample ${CMAKE_CURRENT_SOURCE_DIR}/wisdom-1)
gyre_fftw_test(wisdom_f64 api fftw_wisdom_f64 ${sample}-f64.txt ${sample}-f32.txt
    ${sample}-carried-f64.txt)
gyre_fftw_test(wisdom_f32 api fftw_wisdom_f32 ${sample}-f32.txt ${sample}-f64.txt
    ${sample}-carried-f32.txt)

if(CMAKE_CROSSCOMPILING OR WIN32)
    return()
endif()

find_package(OpenMP COMPONENTS C)
if(OpenMP_C_FOUND)
    gyre_fftw_program(openmp openmp.c)
    target_link_libraries(fftw_openmp PRIVATE gyre_fftw3_omp OpenMP::OpenMP_C)
    gyre_fftw_test(openmp fftw fftw_openmp)
    set_property(TEST fftw.openmp APPEND PROPERTY ENVIRONMENT
        OMP_NUM_THREADS=2 OMP_PROC_BIND=true OMP_WAIT_POLICY=passive)
else()
    gyre_fftw_test(openmp fftw sh -c "echo needs OpenMP && exit 77")
endif()

find_path(GYRE_SYSTEM_FFTW_HEADERS fftw3.h)
find_library(GYRE_SYSTEM_FFTW_LONG fftw3l)
find_library(GYRE_SYSTEM_FFTW_LONG_THREADS fftw3l_threads)
if(NOT GYRE_SYSTEM_FFTW_HEADERS OR NOT GYRE_SYSTEM_FFTW_LONG OR NOT GYRE_SYSTEM_FFTW_LONG_THREADS)
    gyre_fftw_test(differential fftw sh -c "echo needs FFTW && exit 77")
    return()
endif()
get_filename_component(fftw_folder ${GYRE_SYSTEM_FFTW_LONG} DIRECTORY)
set(gyre_folder $<TARGET_FILE_DIR:gyre_fftw3>)

# From here on the header is FFTW's own, as it is for a program that is not recompiled.
gyre_fftw_program(differential
    differential/main.c differential/generate.c differential/library.c differential/problem.c)
gyre_fftw_program(foreign_wisdom differential/foreign_wisdom.c differential/library.c)
gyre_fftw_program(long_double long_double.c)
target_link_libraries(fftw_long_double PRIVATE
    $<TARGET_FILE:gyre_fftw3_threads> $<TARGET_FILE:gyre_fftw3>
    ${GYRE_SYSTEM_FFTW_LONG_THREADS} ${GYRE_SYSTEM_FFTW_LONG})
set_target_properties(fftw_long_double PROPERTIES BUILD_RPATH ${gyre_folder})
foreach(name differential foreign_wisdom long_double)
    target_include_directories(fftw_${name} SYSTEM PRIVATE ${GYRE_SYSTEM_FFTW_HEADERS})
    add_dependencies(fftw_${name} gyre_fftw3_threads gyre_fftw3f)
endforeach()

gyre_fftw_test(guru64 fftw fftw_differential ${gyre_folder} ${fftw_folder} guru64 0 4000)
foreach(planner guru advanced basic fixed_rank)
    gyre_fftw_test(${planner} fftw fftw_differential ${gyre_folder} ${fftw_folder} ${planner} 0 500)
endforeach()
gyre_fftw_test(foreign_wisdom fftw fftw_foreign_wisdom ${gyre_folder} ${fftw_folder})
gyre_fftw_test(long_double fftw fftw_long_double)
gyre_fftw_test(exports fftw ${CMAKE_COMMAND} -DCC=${CMAKE_C_COMPILER} -DNM=${CMAKE_NM}
    -DGYRE_FOLDER=${gyre_folder} -DFFTW_FOLDER=${fftw_folder}
    -DHEADER=${GYRE_SYSTEM_FFTW_HEADERS}/fftw3.h -P ${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake)

# Debian's pyFFTW is installed for Debian's Python, whichever comes first on PATH.
set(programs ${CMAKE_CURRENT_SOURCE_DIR}/programs)
gyre_fftw_test(sndfile fftw python3 -B ${programs}/test_sndfile.py)
find_program(GYRE_GFORTRAN gfortran)
if(GYRE_GFORTRAN)
    gyre_fftw_test(fortran fftw python3 -B ${programs}/test_fortran.py
        ${PROJECT_BINARY_DIR}/fftw/include ${GYRE_SYSTEM_FFTW_HEADERS})
else()
    gyre_fftw_test(fortran fftw sh -c "echo needs gfortran && exit 77")
endif()
foreach(name aubio espresso jt9 octave pyfftw)
    gyre_fftw_test(${name} fftw-programs /usr/bin/python3 -B ${programs}/test_${name}.py)
endforeach()
add_subdirectory(mpi)
