# Writes fftw3.f and fftw3.f03, which needs no Fortran compiler. Their constants are fftw3.h's.
include(${CMAKE_CURRENT_LIST_DIR}/interface.cmake)

function(gyre_fortran_planners text)
    set(sides_dft "complex*:in" "complex*:out" "int:sign")
    set(sides_dft_r2c "real*:in" "complex*:out")
    set(sides_dft_c2r "complex*:in" "real*:out")
    set(sides_r2r "real*:in" "real*:out" "kind=:kind")
    set(lengths_1d int:n)
    set(lengths_2d int:n0 int:n1)
    set(lengths_3d int:n0 int:n1 int:n2)
    set(split_dft "real*:ri real*:ii real*:ro real*:io")
    set(split_dft_r2c "real*:in real*:ro real*:io")
    set(split_dft_c2r "real*:ri real*:ii real*:out")
    foreach(kind dft dft_r2c dft_c2r r2r)
        set(rest ${sides_${kind}} int:flags)
        list(POP_FRONT rest in out)
        foreach(rank 1d 2d 3d)
            string(REPLACE int:n kind:kind kinds "${lengths_${rank}}")
            string(REPLACE kind=:kind "${kinds}" fixed_rest "${rest}")
            gyre_fortran_interface(${text} pointer plan_${kind}_${rank}
                ${lengths_${rank}} ${in} ${out} ${fixed_rest})
        endforeach()
        gyre_fortran_interface(${text} pointer plan_${kind} int:rank int=:n ${in} ${out} ${rest})
        gyre_fortran_interface(${text} pointer plan_many_${kind} int:rank int=:n int:howmany
            ${in} int=:inembed int:istride int:idist ${out} int=:onembed int:ostride int:odist ${rest})
        foreach(width "" 64)
            set(shape int:rank iodim${width}=:dims int:howmany_rank iodim${width}=:howmany_dims)
            gyre_fortran_interface(${text} pointer plan_guru${width}_${kind}
                ${shape} ${in} ${out} ${rest})
            if(split_${kind})
                gyre_fortran_interface(${text} pointer plan_guru${width}_split_${kind}
                    ${shape} ${split_${kind}} int:flags)
            endif()
        endforeach()
        gyre_fortran_interface(${text} void execute_${kind} pointer:p ${in} ${out})
        if(split_${kind})
            gyre_fortran_interface(${text} void execute_split_${kind} pointer:p ${split_${kind}})
        endif()
    endforeach()
    set(${text} "${${text}}" PARENT_SCOPE)
endfunction()

# As in FFTW, fftw_execute is left out: a compiler would not know that it changes the arrays.
function(gyre_fortran_other_functions text)
    foreach(signature
            "pointer copy_plan pointer:p"
            "void destroy_plan pointer:p"
            "void set_timelimit double:t"
            "void cleanup"
            "int init_threads"
            "void plan_with_nthreads int:nthreads"
            "int planner_nthreads"
            "void make_planner_thread_safe"
            "void cleanup_threads"
            "void export_wisdom function:write_char pointer:data"
            "void export_wisdom_to_file pointer:output_file"
            "int export_wisdom_to_filename char=:filename"
            "pointer export_wisdom_to_string"
            "int import_wisdom function:read_char pointer:data"
            "int import_wisdom_from_file pointer:input_file"
            "int import_wisdom_from_filename char=:filename"
            "int import_wisdom_from_string char=:input_string"
            "int import_system_wisdom"
            "void forget_wisdom"
            "void print_plan pointer:p"
            "void fprint_plan pointer:p pointer:output_file"
            "pointer sprint_plan pointer:p"
            "void flops pointer:p double&:add double&:mul double&:fmas"
            "double cost pointer:p"
            "double estimate_cost pointer:p"
            "pointer malloc size:n"
            "pointer alloc_real size:n"
            "pointer alloc_complex size:n"
            "void free pointer:p"
            "int alignment_of real=:p")
        separate_arguments(signature)
        gyre_fortran_interface(${text} ${signature})
    endforeach()
    set(${text} "${${text}}" PARENT_SCOPE)
endfunction()

function(gyre_write_fortran_headers c_header folder)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${c_header})
    set(constant "(FFTW_[A-Z0-9_]+) [=(]? ?\\+?(-?[0-9][0-9xA-F]*)([U), ]|$)")
    file(STRINGS ${c_header} lines REGEX "${constant}")
    foreach(line ${lines})
        string(REGEX MATCH "${constant}" line "${line}")
        math(EXPR value "${CMAKE_MATCH_2}")
        string(APPEND legacy_constants
            "      INTEGER ${CMAKE_MATCH_1}\n      PARAMETER (${CMAKE_MATCH_1} = ${value})\n")
        string(APPEND constants "  integer(C_INT), parameter :: ${CMAKE_MATCH_1} = ${value}\n")
    endforeach()

    gyre_fortran_precisions(types [[
  type, bind(C) :: <prefix>_iodim
    integer(C_INT) :: n, is, os
  end type
  type, bind(C) :: <prefix>_iodim64
    integer(C_INTPTR_T) :: n, is, os
  end type
]])
    set(interfaces "")
    gyre_fortran_planners(interfaces)
    gyre_fortran_other_functions(interfaces)
    gyre_fortran_precisions(interfaces "${interfaces}")
    foreach(name fftw3.f fftw3.f03)
        configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${name}.in ${folder}/${name} @ONLY)
    endforeach()
endfunction()
