# Checks that each library in GYRE_FOLDER exports what its namesake in FFTW_FOLDER exports and
# FFTW's HEADER declares, and nothing else.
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
    # The one private function, through which the companions reach the thread settings.
    list(FILTER exported EXCLUDE REGEX "^fftwf?_gyre_threading$")
    list_exports(${FFTW_FOLDER}/lib${name}.so.3 expected)
    set(internal ${expected})
    list(REMOVE_ITEM internal ${declared})
    list(REMOVE_ITEM expected ${internal})
    if(NOT expected OR NOT "${exported}" STREQUAL "${expected}")
        message(SEND_ERROR "lib${name} exports: ${exported}\nexpected: ${expected}")
    endif()
endforeach()
