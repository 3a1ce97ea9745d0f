# Installs the libraries, the header and their package files. Each file finds the others relative to
# itself, so the prefix may be chosen at install time and moved afterwards.
set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "Library folder, relative to the prefix")
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS gyre gyre_static EXPORT gyre INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES include/gyre.h include/gyre.hpp include/gyre.f90 TYPE INCLUDE)
if(WIN32)
    # From this Microsoft's tools make their own import library.
    install(FILES ${PROJECT_BINARY_DIR}/gyre.def TYPE LIB)
endif()
install(FILES LICENSE TYPE DOC)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gyre)
install(EXPORT gyre NAMESPACE gyre:: FILE gyreConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(gyreConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/gyreConfigVersion.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH gyre_lib_to_include
    ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/gyre.pc.in gyre.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/gyre.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
