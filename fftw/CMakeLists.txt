# Libraries with FFTW's names and interface, on top of libgyre. They, their header and their
# pkg-config files lie in folders of their own, so that they shadow FFTW's only when asked.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/gyre-fftw)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# The build tree has the same layout. CMake's own path for it would also search the current folder.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH "$ORIGIN;$ORIGIN/..")
set(fftw_folder ${CMAKE_INSTALL_LIBDIR}/gyre-fftw)
set(base ${PROJECT_SOURCE_DIR}/src/base)

add_compile_definitions(_GNU_SOURCE)
# Saves a jump on the way into Gyre, which a short transform would notice.
add_compile_options(-fno-plt)
# Calls within a library stay there even if FFTW itself is loaded too. Nothing is ever unloaded,
# because FFTW's interface has no call that may join Gyre's threads.
add_link_options(LINKER:-Bsymbolic-functions LINKER:-z,now LINKER:-z,nodelete)

include(fortran/headers.cmake)
set(fortran_headers ${CMAKE_CURRENT_BINARY_DIR}/include)
gyre_write_fortran_headers(${CMAKE_CURRENT_SOURCE_DIR}/include/fftw3.h ${fortran_headers})

function(gyre_add_fftw_library name definitions)
    add_library(gyre_${name} SHARED ${ARGN})
    set_target_properties(gyre_${name} PROPERTIES OUTPUT_NAME ${name} SOVERSION 3)
    target_compile_definitions(gyre_${name} PRIVATE ${definitions})
    target_include_directories(gyre_${name} PUBLIC include ${fortran_headers}
        PRIVATE ${PROJECT_SOURCE_DIR}/include)
    install(TARGETS gyre_${name} DESTINATION ${fftw_folder})
endfunction()

function(gyre_add_fftw_precision name definitions)
    add_library(gyre_${name}_guru64 OBJECT guru.c)
    target_compile_definitions(gyre_${name}_guru64 PRIVATE GYRE_FFTW_GURU64 ${definitions})
    target_include_directories(gyre_${name}_guru64 PRIVATE include ${PROJECT_SOURCE_DIR}/include)

    gyre_add_fftw_library(${name} "${definitions}"
        execute.c guru.c inspect.c known.c memory.c plan.c problem.c program.c row_major.c
        threading.c wisdom_export.c wisdom_import.c workspace.c
        $<TARGET_OBJECTS:gyre_${name}_guru64> ${base}/file.c ${base}/fork.c ${base}/memory.c
        ${base}/shared.c)
    # For those files and base/hash.h, which depend on nothing else in the library.
    target_include_directories(gyre_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(gyre_${name} PRIVATE gyre m Threads::Threads)
    foreach(companion ${name}_threads ${name}_omp)
        gyre_add_fftw_library(${companion} "${definitions}" companion.c)
        target_link_libraries(gyre_${companion} PUBLIC gyre_${name})
    endforeach()

    configure_file(fftw3.pc.in ${name}.pc @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION ${fftw_folder}/pkgconfig)
endfunction()

gyre_add_fftw_precision(fftw3 "")
gyre_add_fftw_precision(fftw3f GYRE_FFTW_SINGLE)
install(FILES include/fftw3.h ${fortran_headers}/fftw3.f ${fortran_headers}/fftw3.f03
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/gyre-fftw)
