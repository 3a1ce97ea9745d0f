# Tests the package that the build tree holds. GYRE_PYTHON needs what requirements.txt lists.
if(NOT TARGET gyre_python)
    return()
endif()

get_directory_property(python DIRECTORY ${PROJECT_SOURCE_DIR}/python DEFINITION Python_EXECUTABLE)
add_test(NAME python COMMAND ${python} -B -m pytest ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(python PROPERTIES LABELS python TIMEOUT 600
    ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
