# Compiles against Debian's musl. The programs run here.
set(CMAKE_C_COMPILER musl-gcc)

set(CMAKE_FIND_ROOT_PATH ${CMAKE_BINARY_DIR}/no-root)
include(${CMAKE_CURRENT_LIST_DIR}/no-host-libraries.cmake)
