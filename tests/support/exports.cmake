# Checks that LIBRARY exports the functions that HEADER declares, and nothing else.
if(LIBRARY MATCHES "[.]dll$")
    execute_process(COMMAND ${OBJDUMP} -p ${LIBRARY} OUTPUT_VARIABLE symbols)
    string(REGEX MATCH "Name Pointer] Table\n(\t[^\n]*\n)+" symbols "${symbols}")
    string(REPLACE "Name Pointer] Table\n" "" symbols "${symbols}")
elseif(LIBRARY MATCHES "[.]dylib$")
    execute_process(COMMAND ${NM} -gU ${LIBRARY} OUTPUT_VARIABLE symbols)
    string(REPLACE " _" " " symbols "${symbols}")
else()
    execute_process(COMMAND ${NM} -D --defined-only ${LIBRARY} OUTPUT_VARIABLE symbols)
endif()
string(REGEX MATCHALL "[^ \n]+\n" exported "${symbols}")
list(TRANSFORM exported STRIP)
list(REMOVE_ITEM exported _init _fini __dso_handle _mh_dylib_header) # musl's and Zig's own
list(SORT exported)

file(STRINGS ${HEADER} declarations REGEX "^GYRE_API ")
string(REGEX MATCHALL "gyre_[a-z0-9_]+\\(" declared "${declarations}")
list(TRANSFORM declared REPLACE "\\(" "")
list(SORT declared)

if(NOT declared OR NOT "${exported}" STREQUAL "${declared}")
    message(FATAL_ERROR "exported: ${exported}\ndeclared: ${declared}")
endif()
