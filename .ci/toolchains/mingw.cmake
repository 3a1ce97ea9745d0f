# Cross-compiles for Windows with Debian's MinGW-w64, and runs the tests under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-win32 CACHE STRING "")
set(CMAKE_C_COMPILER_TARGET x86_64-w64-mingw32) # for Clang
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_OBJDUMP x86_64-w64-mingw32-objdump CACHE STRING "") # the tests read its format
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

# Clang 14 does not recognise the name that Debian gives GCC's folder.
file(GLOB gcc_folder /usr/lib/gcc/x86_64-w64-mingw32/*-win32)
set(CMAKE_EXE_LINKER_FLAGS_INIT -L${gcc_folder})
set(CMAKE_SHARED_LINKER_FLAGS_INIT -L${gcc_folder})

set(CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32)
include(${CMAKE_CURRENT_LIST_DIR}/no-host-libraries.cmake)
