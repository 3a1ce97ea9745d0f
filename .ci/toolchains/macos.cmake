# Cross-compiles for macOS with Zig's Clang and its headers. Nothing built so can be run here.
# ZIG, in the environment, is the program, and CMAKE_SYSTEM_PROCESSOR is aarch64 or x86_64.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_VERSION 20.0)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CMAKE_SYSTEM_PROCESSOR)
set(CMAKE_C_COMPILER $ENV{ZIG} cc -target ${CMAKE_SYSTEM_PROCESSOR}-macos)
set(CMAKE_AR llvm-ar CACHE STRING "")
set(CMAKE_RANLIB llvm-ranlib CACHE STRING "")
set(CMAKE_INSTALL_NAME_TOOL llvm-install-name-tool-14 CACHE STRING "")

set(CMAKE_FIND_ROOT_PATH ${CMAKE_BINARY_DIR}/no-root)
include(${CMAKE_CURRENT_LIST_DIR}/no-host-libraries.cmake)
