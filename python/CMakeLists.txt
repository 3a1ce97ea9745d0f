# The extension of the Python package, with the library inside it. In a build tree, the folder
# `python` holds a package that can be imported.
if(GYRE_PYTHON)
    set(Python_EXECUTABLE ${GYRE_PYTHON})
endif()
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module NumPy)

set(package ${CMAKE_CURRENT_BINARY_DIR}/gyrefft)
Python_add_library(gyre_python MODULE src/convolver.c src/device.c src/host.c src/job_plan.c
    src/jobs.c src/mirror.c src/module.c src/plan.c src/shortcut.c src/transform.c src/wisdom.c)
set_target_properties(gyre_python PROPERTIES OUTPUT_NAME _core SUFFIX .abi3.so
    LIBRARY_OUTPUT_DIRECTORY ${package} C_VISIBILITY_PRESET hidden)
target_compile_definitions(gyre_python PRIVATE Py_LIMITED_API=0x030A0000)
# Debian puts its own NumPy's headers among Python's, where they would hide those of a newer one.
target_include_directories(gyre_python SYSTEM BEFORE PRIVATE ${Python_NumPy_INCLUDE_DIRS})
target_link_libraries(gyre_python PRIVATE gyre::gyre_static)
# A libgyre of another version may be in the same process.
target_link_options(gyre_python PRIVATE LINKER:--exclude-libs,ALL)
install(TARGETS gyre_python DESTINATION gyrefft COMPONENT python EXCLUDE_FROM_ALL)

file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/gyrefft gyrefft/*.*)
foreach(module ${modules})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/gyrefft/${module} ${package}/${module} SYMBOLIC)
endforeach()
