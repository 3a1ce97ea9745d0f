# The extension of the Python package, with the library inside it. In a build tree, the folder
# `python` holds a package that can be imported.
if(GYRE_PYTHON)
    set(Python_EXECUTABLE ${GYRE_PYTHON})
endif()
if(WIN32)
    # Only here does an extension link Python: by python3.dll, which every version has. Finding that
    # takes CMake 3.26.
    set(stable_component Development.SABIModule)
    set(stable_option USE_SABI 3.10)
endif()
find_package(Python 3.10 REQUIRED
    COMPONENTS Interpreter Development.Module ${stable_component} NumPy)

set(package ${CMAKE_CURRENT_BINARY_DIR}/gyrefft)
Python_add_library(gyre_python MODULE ${stable_option}
    src/convolver.c src/device.c src/host.c src/job_plan.c src/jobs.c src/mirror.c src/module.c
    src/plan.c src/shortcut.c src/transform.c src/wisdom.c)
set_target_properties(gyre_python PROPERTIES OUTPUT_NAME _core SUFFIX .abi3.so
    LIBRARY_OUTPUT_DIRECTORY ${package} C_VISIBILITY_PRESET hidden)
if(NOT stable_option)
    target_compile_definitions(gyre_python PRIVATE Py_LIMITED_API=0x030A0000)
endif()
# Debian puts its own NumPy's headers among Python's, where they would hide those of a newer one.
target_include_directories(gyre_python SYSTEM BEFORE PRIVATE ${Python_NumPy_INCLUDE_DIRS})
target_link_libraries(gyre_python PRIVATE gyre::gyre_static)

# It exports only its entry point, since a libgyre of another version may be in the same process.
if(WIN32)
    set_target_properties(gyre_python PROPERTIES SUFFIX .pyd)
    # Python's header may detect 64 bits only under Microsoft's compiler. And no DLL of MinGW's will
    # be at hand.
    target_compile_definitions(gyre_python PRIVATE MS_WIN64=)
    target_link_options(gyre_python PRIVATE -static)
elseif(APPLE)
    target_link_options(gyre_python PRIVATE LINKER:-exported_symbol,_PyInit__core)
else()
    target_link_options(gyre_python PRIVATE LINKER:--exclude-libs,ALL)
endif()
install(TARGETS gyre_python DESTINATION gyrefft COMPONENT python EXCLUDE_FROM_ALL)

file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/gyrefft gyrefft/*.*)
foreach(module ${modules})
    set(source ${CMAKE_CURRENT_SOURCE_DIR}/gyrefft/${module})
    if(CMAKE_HOST_WIN32) # where a link needs a privilege
        configure_file(${source} ${package}/${module} COPYONLY)
    else()
        file(CREATE_LINK ${source} ${package}/${module} SYMBOLIC)
    endif()
endforeach()
