# What several suites use. The headers that have no library here need none.
add_library(support_system STATIC)
target_include_directories(support_system PUBLIC ${PROJECT_SOURCE_DIR}/src)
# A program that links this sees the library's calls to the allocator and to locks.
add_library(support_watch OBJECT watch.c)
target_link_libraries(support_watch PRIVATE support_system)
if(WIN32)
    target_sources(support_system PRIVATE system/windows.c)
    # The tests' own threads are MinGW's POSIX ones.
    target_link_libraries(support_system PUBLIC -l:libwinpthread.a)
    target_sources(support_watch PRIVATE system/windows_watch.c)
    set(watched gy_alloc gy_free gy_mutex_lock)
else()
    target_sources(support_system PRIVATE system/posix.c
        $<$<PLATFORM_ID:Darwin>:system/macos.c> $<$<PLATFORM_ID:Linux>:system/linux.c>
        $<$<PLATFORM_ID:Emscripten>:system/web.c>
        $<IF:$<BOOL:${gyre_has_glibc}>,system/glibc.c,system/other_libc.c>)
    # Debian's musl-gcc leaves out the kernel's headers, which seccomp needs.
    set_source_files_properties(system/linux.c PROPERTIES COMPILE_OPTIONS
        "-idirafter/usr/include;-idirafter/usr/include/${CMAKE_SYSTEM_PROCESSOR}-linux-gnu")
    target_link_libraries(support_system PUBLIC ${gyre_system_libraries})
    target_sources(support_watch PRIVATE system/posix_watch.c)
    set(watched aligned_alloc posix_memalign pthread_mutex_lock)
endif()
foreach(symbol malloc calloc realloc free ${watched})
    target_link_options(support_watch INTERFACE LINKER:--wrap=${symbol})
endforeach()

add_library(support_calls STATIC calls.c)
target_link_libraries(support_calls PUBLIC gyre_static support_system)

# The interpreter checks every access itself, and a sanitizer would only slow it.
add_library(support_ptx STATIC EXCLUDE_FROM_ALL ptx/access.c ptx/arithmetic.c ptx/convert.c
    ptx/fault.c ptx/hazards.c ptx/mma.c ptx/parse.c ptx/run.c ptx/traffic.c)
set_target_properties(support_ptx PROPERTIES
    POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_compile_options(support_ptx PRIVATE -O2 -fno-sanitize=all)
target_link_libraries(support_ptx PUBLIC m)

# The stand-ins are loaded already when the library asks for CUDA's files, whose names they bear.
find_path(GYRE_CUDA_HEADERS nvrtc.h HINTS ENV CUDA_HOME ENV CUDA_PATH /usr/local/cuda
    PATH_SUFFIXES include)
find_library(GYRE_NVRTC nvrtc HINTS ENV CUDA_PATH /usr/local/cuda PATH_SUFFIXES lib64 lib)
if(NOT GYRE_CUDA_HEADERS OR CMAKE_CROSSCOMPILING OR NOT gyre_has_glibc)
    return()
endif()

function(gyre_stand_in folder name)
    add_library(${folder}_${name} SHARED ${ARGN})
    target_include_directories(${folder}_${name} SYSTEM PUBLIC ${GYRE_CUDA_HEADERS})
    set_target_properties(${folder}_${name} PROPERTIES OUTPUT_NAME ${name}
        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${folder})
endfunction()

function(gyre_stand_in_driver folder computes)
    gyre_stand_in(${folder} cuda
        mock/contexts.c mock/graphs.c mock/kernels.c mock/memory.c mock/streams.c)
    target_compile_definitions(${folder}_cuda PRIVATE MOCK_COMPUTES=${computes})
    target_link_libraries(${folder}_cuda PRIVATE support_ptx Threads::Threads)
    set_target_properties(${folder}_cuda PROPERTIES SOVERSION 1)
endfunction()

gyre_stand_in(mock nvrtc mock/nvrtc.c)
gyre_stand_in_driver(mock false)

# With this one folder in LD_LIBRARY_PATH, a program has CUDA devices that compute.
if(GYRE_NVRTC)
    gyre_stand_in_driver(interpreter true)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/interpreter)
    set(gyre_interpreter_environment LD_LIBRARY_PATH=${folder} GYRE_NVRTC=${GYRE_NVRTC}
        PARENT_SCOPE)
    file(MAKE_DIRECTORY ${folder})
    file(CREATE_LINK ${GYRE_NVRTC} ${folder}/libnvrtc.so SYMBOLIC)

    gyre_stand_in(interpreter cufft mock/cufft.c)
    target_link_libraries(interpreter_cufft PRIVATE interpreter_cuda gyre_static)
    # The program that it serves has a Gyre of its own.
    target_link_options(interpreter_cufft PRIVATE LINKER:--exclude-libs,ALL)
endif()
