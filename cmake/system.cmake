# All that the build does differently on each system.
#   gyre_system_folders     of src/base/
#   gyre_system_libraries   that the library needs
#   gyre_library_type       of the target gyre: SHARED, where there are such libraries
#   gyre_processor          x86_64, aarch64, or another
#   gyre_origin             in a search path, the folder of the file that has it
#   gyre_object_options     compile the library's own files
#   gyre_pkg_config_private the same as gyre_system_libraries, for a .pc file
#   gyre_program_sources    that a program with file names among its arguments adds
#   gyre_calling_options    make a library's calls to another direct
#   gyre_binding_options    bind a library's calls as it loads, and its own calls within it

if(MSVC OR NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" OR (WIN32 AND NOT MINGW))
    message(FATAL_ERROR "Gyre's kernels need GCC or Clang, and on Windows MinGW-w64's headers. "
        "Any compiler can use the library that those build.")
endif()

set(gyre_processor ${CMAKE_SYSTEM_PROCESSOR})
if(APPLE AND CMAKE_OSX_ARCHITECTURES MATCHES ";")
    message(FATAL_ERROR "Build Gyre once for each of CMAKE_OSX_ARCHITECTURES, and join with lipo.")
elseif(APPLE AND CMAKE_OSX_ARCHITECTURES)
    set(gyre_processor ${CMAKE_OSX_ARCHITECTURES})
endif()
string(REGEX REPLACE "^(AMD64|amd64)$" x86_64 gyre_processor "${gyre_processor}")
string(REGEX REPLACE "^(ARM64|arm64)$" aarch64 gyre_processor "${gyre_processor}")

add_compile_definitions(_GNU_SOURCE)
set(gyre_library_type SHARED)

if(WIN32)
    set(gyre_system_folders windows)
    set(gyre_system_libraries "")
    add_compile_definitions(_FILE_OFFSET_BITS=64 __USE_MINGW_ANSI_STDIO=1)
    set(gyre_program_sources ${PROJECT_SOURCE_DIR}/src/base/windows/client/program.rc)
    add_link_options(-static-libgcc)
    if(CMAKE_C_COMPILER_ID STREQUAL GNU)
        # GCC aligns no vector on Windows's stack beyond 16 bytes, yet spills with aligned moves.
        # And it would check formats against Microsoft's old printf, which is not the one in use.
        add_compile_options(-Wa,-muse-unaligned-vector-move -Wno-format -Wno-attributes)
        # Otherwise each use of another file's variable starts with a load of its address.
        set(gyre_object_options -mcmodel=small)
    endif()
elseif(EMSCRIPTEN)
    option(GYRE_WASM_SIMD "Use WebAssembly's 128-bit vectors" ON)
    add_compile_options($<$<BOOL:${GYRE_WASM_SIMD}>:-msimd128>)
    set(gyre_system_folders posix web)
    set_source_files_properties(src/base/posix/libraries.c PROPERTIES HEADER_FILE_ONLY ON)
    # By default a lack of memory aborts, and the stack has 64 KiB, most of which planning may use.
    set(gyre_system_libraries -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
    list(JOIN gyre_system_libraries " " gyre_pkg_config_private)
    set(gyre_library_type STATIC)
    set(GYRE_BUILD_FFTW OFF)
    set(GYRE_BUILD_MPI OFF)
else()
    find_package(Threads REQUIRED)
    set(gyre_system_libraries m ${CMAKE_THREAD_LIBS_INIT} ${CMAKE_DL_LIBS})
    if(APPLE)
        set(gyre_system_folders posix macos)
        set_source_files_properties(src/base/posix/semaphore.c PROPERTIES HEADER_FILE_ONLY ON)
        set(gyre_origin @loader_path)
    elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
        set(gyre_system_folders posix linux)
        set(gyre_origin $ORIGIN)
        set(gyre_pkg_config_private "-lm -ldl -pthread")
        set(gyre_calling_options -fno-plt)
        set(gyre_binding_options LINKER:-z,now LINKER:-Bsymbolic-functions)
    else()
        message(FATAL_ERROR "Gyre has no src/base/ for ${CMAKE_SYSTEM_NAME}.")
    endif()
endif()

# Makes a DLL export the functions that a header declares. Marking them in the source would also
# make every program that links the static library export them.
function(gyre_export_functions target header)
    if(WIN32)
        file(READ ${header} text)
        string(REGEX MATCHALL "\nGYRE_API [^(]*" names "${text}")
        list(TRANSFORM names REPLACE ".*[ *]" "")
        list(JOIN names "\n" names)
        set(file ${CMAKE_CURRENT_BINARY_DIR}/${target}.def)
        file(GENERATE OUTPUT ${file} CONTENT
            "LIBRARY $<TARGET_FILE_NAME:${target}>\nEXPORTS\n${names}\n")
        target_sources(${target} PRIVATE ${file})
    endif()
endfunction()

# Keeps a shared library from being unloaded.
function(gyre_keep_loaded target)
    if(WIN32 OR APPLE)
        list(GET gyre_system_folders -1 folder)
        target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src/base/${folder}/client/resident.c)
    else()
        target_link_options(${target} PRIVATE LINKER:-z,nodelete)
    endif()
endfunction()
