# Checks that each library in GYRE_FOLDER exports what its namesake in FFTW_FOLDER exports and
# FFTW's HEADER declares or legacy Fortran calls, and nothing else. Checks too that no archive has a
# name that could be a program's.
execute_process(COMMAND ${CC} -E -P ${HEADER} OUTPUT_VARIABLE header)
string(REGEX MATCHALL "fftwf?_[a-z0-9_]+" declared "${header}")

function(list_exports library result)
    execute_process(COMMAND ${NM} -D --defined-only ${library} OUTPUT_VARIABLE symbols)
    string(REGEX MATCHALL "[^ \n]+\n" symbols "${symbols}")
    list(TRANSFORM symbols STRIP)
    list(SORT symbols)
    set(${result} ${symbols} PARENT_SCOPE)
endfunction()

foreach(name fftw3 fftw3_threads fftw3_omp fftw3f fftw3f_threads fftw3f_omp)
    list_exports(${GYRE_FOLDER}/lib${name}.so.3 exported)
    # The private functions for the companions and the MPI libraries, and what FFTW 3.3.11 added.
    list(FILTER exported EXCLUDE REGEX "^fftwf?_(gyre_threading|gyre_plan_external)$")
    list(FILTER exported EXCLUDE REGEX "^(fftwf?|[ds]fftw)_copy_plan_*$")
    list_exports(${FFTW_FOLDER}/lib${name}.so.3 expected)
    set(internal ${expected})
    list(REMOVE_ITEM internal ${declared})
    list(FILTER internal EXCLUDE REGEX "^[ds]fftw_")
    list(REMOVE_ITEM expected ${internal})
    if(NOT expected OR NOT "${exported}" STREQUAL "${expected}")
        message(SEND_ERROR "lib${name} exports: ${exported}\nexpected: ${expected}")
    endif()

    execute_process(COMMAND ${NM} -g --defined-only ${GYRE_FOLDER}/lib${name}.a OUTPUT_VARIABLE names)
    string(REGEX MATCHALL " [A-Z] [^\n]+" names "${names}")
    set(strays ${names})
    list(FILTER strays EXCLUDE REGEX " (fftwf?|[ds]fftw|gy|gyre)_")
    if(NOT names OR strays)
        message(SEND_ERROR "lib${name}.a is missing, or needs these in private_names.h: ${strays}")
    endif()
endforeach()
