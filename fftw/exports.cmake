# Writes the file DEF, by which the DLL exports FFTW's names in OBJECTS. Macros make those names, so
# no header lists them.
execute_process(COMMAND ${NM} -g --defined-only ${OBJECTS} OUTPUT_VARIABLE symbols)
string(REGEX MATCHALL "[A-Z] (fftwf?|[ds]fftw)_[a-z0-9_]+" names "${symbols}")
set(private ${names})
list(FILTER private INCLUDE REGEX _gyre_)
list(FILTER private EXCLUDE REGEX _gyre_threading$)
list(REMOVE_ITEM names ${private} "")
list(TRANSFORM names REPLACE "^[^T] (.*)" "\\1 DATA")
list(TRANSFORM names REPLACE "^T " "")
list(SORT names)
list(JOIN names "\n" names)
file(WRITE ${DEF} "LIBRARY ${DLL}\nEXPORTS\n${names}\n")
