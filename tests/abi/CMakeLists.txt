# Compares the libraries' binary interface with the releases'. The records are as GCC writes them.
if(CMAKE_CROSSCOMPILING OR NOT CMAKE_C_COMPILER_ID STREQUAL GNU)
    return()
endif()

function(gyre_abi_test name script)
    add_test(NAME abi.${name} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${script}
        ${CMAKE_LIBRARY_OUTPUT_DIRECTORY} ${ARGN})
    set_tests_properties(abi.${name} PROPERTIES
        LABELS abi SKIP_RETURN_CODE 77 ENVIRONMENT CC=${CMAKE_C_COMPILER})
endfunction()

foreach(interface gyre gyre_mpi gyre_fftw3 gyre_fftw3_mpi)
    if(TARGET ${interface})
        gyre_abi_test(${interface} interface.py ${interface})
    endif()
endforeach()
gyre_abi_test(sensitivity sensitivity.py)
