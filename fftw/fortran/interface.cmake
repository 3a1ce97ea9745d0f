# Writes Fortran 2003 interfaces for C functions, from a short list of their parameters.

# What each sort of parameter or result is in Fortran. <real> stands for the precision's kind.
set(gyre_fortran_int "integer(C_INT)")
set(gyre_fortran_kind "integer(C_FFTW_R2R_KIND)")
set(gyre_fortran_size "integer(C_SIZE_T)")
set(gyre_fortran_double "real(C_DOUBLE)")
set(gyre_fortran_real "real(<real>)")
set(gyre_fortran_complex "complex(<real>_COMPLEX)")
set(gyre_fortran_char "character(C_CHAR)")
set(gyre_fortran_pointer "type(C_PTR)")
set(gyre_fortran_function "type(C_FUNPTR)")
set(gyre_fortran_iodim "type(<prefix>_iodim)")
set(gyre_fortran_iodim64 "type(<prefix>_iodim64)")

# Appends the interface of <prefix>_`name` to the variable `text`. `result` is a sort, or `void`.
# The other arguments hold words of the form SORT:NAME for a value, SORT*:NAME for an array,
# SORT=:NAME for an array that is only read, and SORT&:NAME for a scalar that is written.
function(gyre_fortran_interface text result name)
    string(REGEX MATCHALL "[^ ;\n]+" parameters "${ARGN}")
    set(names "")
    set(declarations "")
    foreach(parameter ${parameters})
        string(REGEX MATCH "^([a-z0-9]+)([*=&]?):(.+)$" parameter "${parameter}")
        if(CMAKE_MATCH_2 STREQUAL "*")
            # Not intent(out), which would let a compiler drop what was stored before planning.
            set(passing "dimension(*), intent(inout)")
        elseif(CMAKE_MATCH_2 STREQUAL "=")
            set(passing "dimension(*), intent(in)")
        elseif(CMAKE_MATCH_2 STREQUAL "&")
            set(passing "intent(out)")
        else()
            set(passing "value")
        endif()
        list(APPEND names ${CMAKE_MATCH_3})
        string(APPEND declarations
            "      ${gyre_fortran_${CMAKE_MATCH_1}}, ${passing} :: ${CMAKE_MATCH_3}\n")
    endforeach()
    list(JOIN names ", " names)
    if(result STREQUAL "void")
        set(form subroutine)
    else()
        set(form function)
        string(APPEND declarations "      ${gyre_fortran_${result}} :: <prefix>_${name}\n")
    endif()
    # Three lines, as none may have more than 132 characters.
    string(APPEND ${text} "    ${form} <prefix>_${name} &\n        (${names}) &\n"
        "        bind(C, name='<prefix>_${name}')\n      import\n${declarations}    end ${form}\n\n")
    set(${text} "${${text}}" PARENT_SCOPE)
endfunction()

# Sets the variable `text` to `template` in double precision, and then in single.
function(gyre_fortran_precisions text template)
    string(REPLACE "<prefix>" fftw double "${template}")
    string(REPLACE "<real>" C_DOUBLE double "${double}")
    string(REPLACE "<prefix>" fftwf single "${template}")
    string(REPLACE "<real>" C_FLOAT single "${single}")
    set(${text} "${double}${single}" PARENT_SCOPE)
endfunction()
