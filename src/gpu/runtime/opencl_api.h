/* The part of OpenCL 1.2 that the library uses, so that it builds without Khronos's headers. All
 * objects are plain pointers here, and bit fields have 64 bits. */
#ifndef GYRE_GPU_RUNTIME_OPENCL_API_H
#define GYRE_GPU_RUNTIME_OPENCL_API_H

enum {
    CL_MEM_OBJECT_ALLOCATION_FAILURE = -4,
    CL_OUT_OF_HOST_MEMORY = -6,
    CL_MEM_COPY_OVERLAP = -8,
    CL_INVALID_VALUE = -30,
    CL_INVALID_CONTEXT = -34,
    CL_INVALID_COMMAND_QUEUE = -36,
    CL_INVALID_MEM_OBJECT = -38,
    CL_INVALID_BUFFER_SIZE = -61,
    CL_COMPLETE = 0,
    CL_QUEUED = 3,
    CL_DEVICE_TYPE_CPU = 2,
    CL_DEVICE_TYPE_GPU = 4,
    CL_DEVICE_TYPE_ACCELERATOR = 8,
    CL_MEM_READ_WRITE = 1,
    CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE = 1,
    CL_PLATFORM_VERSION = 0x0901,
    CL_DEVICE_MAX_COMPUTE_UNITS = 0x1002,
    CL_DEVICE_MAX_WORK_GROUP_SIZE = 0x1004,
    CL_DEVICE_MAX_WORK_ITEM_SIZES = 0x1005,
    CL_DEVICE_GLOBAL_MEM_SIZE = 0x101F,
    CL_DEVICE_LOCAL_MEM_SIZE = 0x1023,
    CL_DEVICE_NAME = 0x102B,
    CL_DRIVER_VERSION = 0x102D,
    CL_DEVICE_PLATFORM = 0x1031,
    CL_DEVICE_DOUBLE_FP_CONFIG = 0x1032,
    CL_CONTEXT_PLATFORM = 0x1084,
    CL_QUEUE_CONTEXT = 0x1090,
    CL_QUEUE_DEVICE = 0x1091,
    CL_QUEUE_PROPERTIES = 0x1093,
    CL_PROGRAM_DEVICES = 0x1163,
    CL_PROGRAM_BINARY_SIZES = 0x1165,
    CL_PROGRAM_BINARIES = 0x1166,
    CL_PROGRAM_BUILD_LOG = 0x1183,
    CL_KERNEL_WORK_GROUP_SIZE = 0x11B0,
    CL_KERNEL_LOCAL_MEM_SIZE = 0x11B2,
    CL_EVENT_COMMAND_EXECUTION_STATUS = 0x11D3
};

#define GY_CL_QUERY unsigned, size_t, void *, size_t * /* what, the room, the answer, its size */
#define GY_CL_EVENTS unsigned, void *const *, void **  /* those to wait for, and the new one */

#define GY_OPENCL_FUNCTIONS(F)                                                                     \
    F(int, clGetPlatformIDs, (unsigned, void **, unsigned *))                                      \
    F(int, clGetPlatformInfo, (void *, GY_CL_QUERY))                                               \
    F(int, clGetDeviceIDs, (void *, uint64_t, unsigned, void **, unsigned *))                      \
    F(int, clGetDeviceInfo, (void *, GY_CL_QUERY))                                                 \
    F(void *, clCreateContext, (const intptr_t *, unsigned, void *const *, void *, void *, int *)) \
    F(int, clRetainContext, (void *))                                                              \
    F(int, clReleaseContext, (void *))                                                             \
    F(void *, clCreateCommandQueue, (void *, void *, uint64_t, int *))                             \
    F(int, clGetCommandQueueInfo, (void *, GY_CL_QUERY))                                           \
    F(int, clRetainCommandQueue, (void *))                                                         \
    F(int, clReleaseCommandQueue, (void *))                                                        \
    F(int, clFlush, (void *))                                                                      \
    F(int, clFinish, (void *))                                                                     \
    F(void *, clCreateBuffer, (void *, uint64_t, size_t, void *, int *))                           \
    F(int, clReleaseMemObject, (void *))                                                           \
    F(int, clEnqueueReadBuffer, (void *, void *, unsigned, size_t, size_t, void *, GY_CL_EVENTS))  \
    F(int, clEnqueueWriteBuffer,                                                                   \
      (void *, void *, unsigned, size_t, size_t, const void *, GY_CL_EVENTS))                      \
    F(int, clEnqueueCopyBuffer, (void *, void *, void *, size_t, size_t, size_t, GY_CL_EVENTS))    \
    F(void *, clCreateProgramWithSource, (void *, unsigned, const char **, const size_t *, int *)) \
    F(void *, clCreateProgramWithBinary,                                                           \
      (void *, unsigned, void *const *, const size_t *, const unsigned char **, int *, int *))     \
    F(int, clBuildProgram, (void *, unsigned, void *const *, const char *, void *, void *))        \
    F(int, clGetProgramInfo, (void *, GY_CL_QUERY))                                                \
    F(int, clGetProgramBuildInfo, (void *, void *, GY_CL_QUERY))                                   \
    F(int, clReleaseProgram, (void *))                                                             \
    F(void *, clCreateKernel, (void *, const char *, int *))                                       \
    F(int, clGetKernelWorkGroupInfo, (void *, void *, GY_CL_QUERY))                                \
    F(int, clSetKernelArg, (void *, unsigned, size_t, const void *))                               \
    F(int, clReleaseKernel, (void *))                                                              \
    F(int, clEnqueueNDRangeKernel,                                                                 \
      (void *, void *, unsigned, const size_t *, const size_t *, const size_t *, GY_CL_EVENTS))    \
    F(int, clEnqueueMarkerWithWaitList, (void *, GY_CL_EVENTS))                                    \
    F(int, clGetEventInfo, (void *, GY_CL_QUERY))                                                  \
    F(int, clWaitForEvents, (unsigned, void *const *))                                             \
    F(int, clRetainEvent, (void *))                                                                \
    F(int, clReleaseEvent, (void *))

#endif
