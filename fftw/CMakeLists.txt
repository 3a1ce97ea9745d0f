# Libraries with FFTW's names and interface, on top of libgyre. They, their headers and their
# package files lie in folders of their own, so that they shadow FFTW's only when asked.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/gyre-fftw)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# The build tree has the same layout. CMake's own path for it would also search the current folder.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH "${gyre_origin};${gyre_origin}/..")
set(fftw_folder ${CMAKE_INSTALL_LIBDIR}/gyre-fftw)
set(fftw_version 3.3.10)

# Saves a jump on the way into Gyre, which a short transform would notice.
add_compile_options(${gyre_calling_options})
# Calls within a library stay there even if FFTW itself is loaded too, or the program has functions
# of the same names.
add_link_options(${gyre_binding_options})

if(WIN32)
    # As in FFTW's own DLLs, the thread functions are in the main one too, and it needs no other.
    set(fftw_engine gyre_static)
    set(fftw_has_combined_threads ON)
    set(fftw_loaded_suffix -3.dll)
    set(fftw_linked_suffix .dll.a)
    set(CMAKE_DISABLE_FIND_PACKAGE_OpenMP ON)
else()
    set(fftw_engine gyre)
    set(fftw_loaded_suffix ${CMAKE_SHARED_LIBRARY_SUFFIX})
    set(fftw_linked_suffix ${CMAKE_SHARED_LIBRARY_SUFFIX})
    set(fftw_search_path " -Wl,-rpath,\${libdir}")
endif()

include(fortran/headers.cmake)
set(fortran_headers ${CMAKE_CURRENT_BINARY_DIR}/include)
gyre_write_fortran_headers(${CMAKE_CURRENT_SOURCE_DIR}/include/fftw3.h ${fortran_headers})

find_package(OpenMP COMPONENTS C)
if(NOT OpenMP_C_FOUND)
    message(STATUS "Without OpenMP, FFTW's _omp libraries run on Gyre's threads")
endif()

function(gyre_compile_for_fftw target definitions)
    target_compile_definitions(${target} PRIVATE ${definitions})
    # src/ is for the files of base/, which depend on nothing else in the library.
    target_include_directories(${target}
        PUBLIC ${PROJECT_SOURCE_DIR}/fftw/include ${fortran_headers}
        PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
endfunction()

function(gyre_make_fftw_dll name)
    set(def ${CMAKE_CURRENT_BINARY_DIR}/lib${name}-3.def)
    set_target_properties(gyre_${name} PROPERTIES RUNTIME_OUTPUT_NAME ${name}-3)
    add_custom_command(TARGET gyre_${name} PRE_LINK VERBATIM
        COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DDEF=${def} -DDLL=lib${name}-3.dll
            "-DOBJECTS=$<TARGET_OBJECTS:gyre_${name}>;${ARGN}"
            -P ${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake)
    target_link_options(gyre_${name} PRIVATE ${def})
    install(FILES ${def} DESTINATION ${fftw_folder})
endfunction()

# Makes the shared library gyre_`name`, and the archive gyre_`name`_static of the same objects.
function(gyre_add_fftw_library name definitions)
    add_library(gyre_${name} SHARED ${ARGN})
    gyre_compile_for_fftw(gyre_${name} "${definitions}")
    set_target_properties(gyre_${name} PROPERTIES OUTPUT_NAME ${name} SOVERSION 3)
    # FFTW's interface has no call that may join Gyre's threads.
    gyre_keep_loaded(gyre_${name})

    list(FILTER ARGN INCLUDE REGEX TARGET_OBJECTS)
    if(WIN32)
        gyre_make_fftw_dll(${name} ${ARGN})
    endif()
    add_library(gyre_${name}_static STATIC $<TARGET_OBJECTS:gyre_${name}> ${ARGN})
    add_dependencies(gyre_${name}_static gyre_${name})
    set_target_properties(gyre_${name}_static PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE C)
    install(TARGETS gyre_${name} gyre_${name}_static DESTINATION ${fftw_folder})
endfunction()

# Compiles sources for their second set of names: guru64, and Fortran's with two underscores.
function(gyre_add_fftw_variants target definitions)
    add_library(${target} OBJECT ${ARGN})
    gyre_compile_for_fftw(${target} "${definitions};GYRE_FFTW_GURU64;GYRE_FFTW_TWO_UNDERSCORES")
endfunction()

function(gyre_add_fftw_companions name definitions)
    set(legacy fortran/legacy_threads.c)
    gyre_add_fftw_variants(gyre_${name}_threads_variants "${definitions}" ${legacy})
    foreach(companion ${name}_threads ${name}_omp)
        gyre_add_fftw_library(${companion} "${definitions}"
            companion.c ${legacy} $<TARGET_OBJECTS:gyre_${name}_threads_variants>)
        target_link_libraries(gyre_${companion} PUBLIC gyre_${name})
    endforeach()
    if(OpenMP_C_FOUND)
        target_compile_definitions(gyre_${name}_omp PRIVATE GYRE_FFTW_OPENMP)
        target_link_libraries(gyre_${name}_omp PRIVATE OpenMP::OpenMP_C)
    endif()
endfunction()

# The files by which pkg-config and find_package find a precision.
function(gyre_add_fftw_packages name)
    string(REPLACE fftw FFTW package ${name})
    configure_file(fftw3.pc.in ${name}.pc @ONLY)
    configure_file(FFTW3Config.cmake.in ${package}Config.cmake @ONLY)
    write_basic_package_version_file(${package}ConfigVersion.cmake
        VERSION ${fftw_version} COMPATIBILITY AnyNewerVersion)
    set(made ${CMAKE_CURRENT_BINARY_DIR})
    install(FILES ${made}/${name}.pc DESTINATION ${fftw_folder}/pkgconfig)
    install(FILES ${made}/${package}Config.cmake ${made}/${package}ConfigVersion.cmake
        DESTINATION ${fftw_folder}/cmake)
endfunction()

function(gyre_add_fftw_precision name definitions)
    set(with_variants guru.c fortran/legacy_execute.c fortran/legacy_inspect.c
        fortran/legacy_plan.c fortran/legacy_wisdom.c)
    if(fftw_has_combined_threads)
        list(APPEND with_variants fortran/legacy_threads.c)
        set(threads companion.c)
    endif()
    gyre_add_fftw_variants(gyre_${name}_variants "${definitions}" ${with_variants})
    gyre_add_fftw_library(${name} "${definitions}"
        carried.c execute.c foreign.c inspect.c known.c memory.c plan.c problem.c program.c
        row_major.c threading.c wisdom_export.c wisdom_import.c workspace.c
        ${threads} ${with_variants} $<TARGET_OBJECTS:gyre_${name}_variants>)
    target_link_libraries(gyre_${name} PRIVATE ${fftw_engine} gyre_base)
    # The archive holds all of libgyre.a, so that "-lfftw3 -lm" is enough. A linker takes each
    # member once, from whichever archive comes first.
    get_target_property(gyre_objects gyre_static SOURCES)
    target_sources(gyre_${name}_static PRIVATE ${gyre_objects})

    gyre_add_fftw_companions(${name} "${definitions}")
    gyre_add_fftw_packages(${name})
endfunction()

gyre_add_fftw_precision(fftw3 "")
gyre_add_fftw_precision(fftw3f GYRE_FFTW_SINGLE)
install(FILES include/fftw3.h ${fortran_headers}/fftw3.f ${fortran_headers}/fftw3.f03
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/gyre-fftw)
if(TARGET gyre_mpi)
    add_subdirectory(mpi)
endif()
