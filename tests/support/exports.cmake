# Checks that LIBRARY exports the functions that HEADER declares, and nothing else.
execute_process(COMMAND ${NM} -D --defined-only ${LIBRARY} OUTPUT_VARIABLE symbols)
string(REGEX MATCHALL "[^ \n]+\n" exported "${symbols}")
list(TRANSFORM exported STRIP)
list(SORT exported)

file(STRINGS ${HEADER} declarations REGEX "^GYRE_API ")
string(REGEX MATCHALL "gyre_[a-z0-9_]+\\(" declared "${declarations}")
list(TRANSFORM declared REPLACE "\\(" "")
list(SORT declared)

if(NOT declared OR NOT "${exported}" STREQUAL "${declared}")
    message(FATAL_ERROR "exported: ${exported}\ndeclared: ${declared}")
endif()
