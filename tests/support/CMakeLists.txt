# What several suites use. The headers that have no library here need none.
add_library(support_calls STATIC calls.c)
target_compile_definitions(support_calls PUBLIC _GNU_SOURCE)
target_link_libraries(support_calls PUBLIC gyre_static m Threads::Threads)

# A program that links this sees the library's calls to the allocator and to locks.
add_library(support_watch OBJECT watch.c)
foreach(symbol malloc calloc realloc aligned_alloc posix_memalign free pthread_mutex_lock)
    target_link_options(support_watch INTERFACE LINKER:--wrap=${symbol})
endforeach()

# The stand-ins are loaded already when the library asks for CUDA's files, whose names they bear.
find_path(GYRE_CUDA_HEADERS nvrtc.h HINTS ENV CUDA_HOME ENV CUDA_PATH /usr/local/cuda
    PATH_SUFFIXES include)
if(GYRE_CUDA_HEADERS AND NOT CMAKE_CROSSCOMPILING)
    add_library(mock_cuda SHARED mock/contexts.c mock/kernels.c mock/memory.c mock/streams.c)
    target_link_libraries(mock_cuda PRIVATE Threads::Threads)
    add_library(mock_nvrtc SHARED mock/nvrtc.c)
    foreach(name cuda nvrtc)
        target_include_directories(mock_${name} SYSTEM PUBLIC ${GYRE_CUDA_HEADERS})
        set_target_properties(mock_${name} PROPERTIES OUTPUT_NAME ${name}
            LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/mock)
    endforeach()
    set_target_properties(mock_cuda PROPERTIES SOVERSION 1)
endif()
