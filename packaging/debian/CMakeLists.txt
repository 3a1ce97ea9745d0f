# Divides the tree that is installed in GYRE_INSTALLED among Debian packages, for CPack. A file's
# path decides its package, so the rules that install it need no components.
cmake_minimum_required(VERSION 3.21)
project(gyre VERSION ${GYRE_VERSION} LANGUAGES NONE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT
    "Gyre maintainers <maintainers@users.noreply.gyre.example>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "fast Fourier transforms, planned once and run many times")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_RELEASE 1)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS
    ${GYRE_INSTALLED}/lib ${GYRE_INSTALLED}/lib/gyre-fftw)
set(CPACK_VERBATIM_VARIABLES ON)

file(GLOB_RECURSE unclaimed RELATIVE ${GYRE_INSTALLED} ${GYRE_INSTALLED}/*)
set(licence share/doc/gyre/LICENSE)
list(REMOVE_ITEM unclaimed ${licence})

function(gyre_install_in_package name)
    foreach(file ${ARGN})
        cmake_path(GET file PARENT_PATH folder)
        set(kind FILES)
        if(folder STREQUAL bin)
            set(kind PROGRAMS)
        endif()
        install(${kind} ${GYRE_INSTALLED}/${file} DESTINATION ${folder} COMPONENT ${name})
    endforeach()
    install(FILES ${GYRE_INSTALLED}/${licence} DESTINATION share/doc/${name} RENAME copyright
        COMPONENT ${name})
endfunction()

# Makes a package of the files that match FILES and that no earlier package has, if there are any.
# It depends on this version of the packages in WITH, on OTHERS, and on the libraries that it links.
# PROVIDES is a library that dpkg-shlibdeps may find in it for other people's packages.
function(gyre_package name)
    cmake_parse_arguments(PARSE_ARGV 1 its "" "SECTION;FILES;TEXT;PROVIDES;RECOMMENDS" "WITH;OTHERS")
    set(files ${unclaimed})
    list(FILTER files INCLUDE REGEX "${its_FILES}")
    if(NOT files)
        return()
    endif()
    gyre_install_in_package(${name} ${files})
    list(REMOVE_ITEM unclaimed ${files})
    set(unclaimed ${unclaimed} PARENT_SCOPE)

    list(TRANSFORM its_WITH APPEND " (= ${PROJECT_VERSION}-${CPACK_DEBIAN_PACKAGE_RELEASE})")
    string(JOIN ", " depends ${its_WITH} ${its_OTHERS})
    string(TOUPPER CPACK_DEBIAN_${name} setting)
    set(${setting}_PACKAGE_NAME ${name} PARENT_SCOPE)
    set(${setting}_PACKAGE_SECTION ${its_SECTION} PARENT_SCOPE)
    set(${setting}_PACKAGE_DEPENDS "${depends}" PARENT_SCOPE)
    set(${setting}_PACKAGE_RECOMMENDS ${its_RECOMMENDS} PARENT_SCOPE)
    set(${setting}_DESCRIPTION "${its_TEXT}" PARENT_SCOPE)
    if(its_PROVIDES)
        set(shlibs ${PROJECT_BINARY_DIR}/${name}/shlibs)
        file(WRITE ${shlibs} "${its_PROVIDES} ${name} (>= ${PROJECT_VERSION})\n")
        set(${setting}_PACKAGE_CONTROL_EXTRA ${shlibs} PARENT_SCOPE)
    endif()
endfunction()

# FFTW's names stay in folders of their own, and are announced to neither the loader nor dpkg.
gyre_package(libgyre-fftw-mpi SECTION libs FILES "^lib/gyre-fftw/.*mpi\\.so\\."
    WITH libgyre0 libgyre-fftw libgyre-mpi0 OTHERS libc6
    TEXT "Libraries that stand in for FFTW-MPI's, in /usr/lib/gyre-fftw.")
# dpkg-shlibdeps would take its libfftw3.so.3 for the system's. Those packages bring all it links.
set(CPACK_DEBIAN_LIBGYRE-FFTW-MPI_PACKAGE_SHLIBDEPS OFF)
gyre_package(libgyre-fftw-mpi-dev SECTION libdevel FILES "/gyre-fftw/.*mpi"
    WITH libgyre-fftw-mpi libgyre-fftw-dev libgyre-mpi-dev
    TEXT "The files for building against the stand-in for FFTW-MPI.")
gyre_package(libgyre-fftw SECTION libs FILES "^lib/gyre-fftw/.*\\.so\\."
    WITH libgyre0
    TEXT "Libraries that stand in for FFTW's, in /usr/lib/gyre-fftw.
A program uses them only if that folder is on its library path.")
gyre_package(libgyre-fftw-dev SECTION libdevel FILES "/gyre-fftw/"
    WITH libgyre-fftw OTHERS "libc6-dev | libc-dev"
    TEXT "The files for building against the stand-in for FFTW.")

gyre_package(libgyre-mpi0 SECTION libs FILES "^lib/libgyre_mpi\\.so\\." PROVIDES "libgyre_mpi 0"
    WITH libgyre0
    TEXT "The shared library for arrays that are spread over MPI processes.")
gyre_package(libgyre-mpi-dev SECTION libdevel FILES "gyre_mpi"
    WITH libgyre-mpi0 libgyre-dev OTHERS libopenmpi-dev
    TEXT "The header and the package files of the library for MPI.")

gyre_package(libgyre0 SECTION libs FILES "^lib/libgyre\\.so\\." PROVIDES "libgyre 0"
    TEXT "The shared library.")
gyre_package(libgyre-dev SECTION libdevel FILES "^include/|^lib/(libgyre\\.|cmake/|pkgconfig/)"
    WITH libgyre0 OTHERS "libc6-dev | libc-dev"
    TEXT "The headers, the static library, and the files for CMake and pkg-config.")

gyre_package(gyre-audio SECTION sound FILES "^bin/gyre-audio$"
    WITH gyre libgyre0
    TEXT "The commands spectrogram, spectrum and convolve of gyre.
This program links FFmpeg, which Debian builds under the GPL.")
gyre_package(gyre SECTION math FILES "^bin/gyre$" RECOMMENDS gyre-audio
    WITH libgyre0
    TEXT "The command gyre, which transforms files, and shows and times plans.")

if(unclaimed)
    message(FATAL_ERROR "No package takes these installed files: ${unclaimed}")
endif()
include(CPack)
