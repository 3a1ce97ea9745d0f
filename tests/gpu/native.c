/* Plans work in the caller's own OpenCL context, on its queues and its buffers. */
#include <CL/cl_icd.h>
#include <stddef.h>

#include "trial.h"

#define CL_OK(call) CHECK((call) == CL_SUCCESS)

enum { IN_OFFSET = 4, OUT_OFFSET = 268, WORKSPACE_OFFSET = 13, MARGIN = 512 };

static cl_device_id native_device;
static cl_context context;

static cl_command_queue new_queue(void) {
    cl_command_queue queue = clCreateCommandQueue(context, native_device, 0, NULL);
    CHECK(queue != NULL);
    return queue;
}

static cl_mem dirty_buffer(size_t bytes) {
    void *dirt = dirty_memory(bytes);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, dirt, NULL);
    CHECK(buffer != NULL);
    free(dirt);
    return buffer;
}

static void test_wrapped_device(gyre_device device, cl_command_queue queue) {
    gyre_device again;
    OK(gyre_device_wrap(&again, GYRE_OPENCL, queue));
    CHECK(device.type == GYRE_OPENCL && device.index > 0 && again.index == device.index);
    void *memory = NULL;
    cl_context owner = NULL;
    OK(gyre_alloc(device, 64, &memory));
    CL_OK(clGetMemObjectInfo(memory, CL_MEM_CONTEXT, sizeof(cl_context), &owner, NULL));
    CHECK(owner == context);
    OK(gyre_free(device, memory));
}

/* The input arrives only after the call has returned. So the call does not wait, and it keeps its
 * place in the queue, between the caller's own write and read. */
static void test_order_in_queue(const trial *t, gyre_plan plan) {
    cl_command_queue queue = new_queue();
    gyre_stream stream = 0;
    OK(gyre_stream_wrap(&stream, t->options.device, queue));
    const size_t workspace_bytes = workspace_size(plan);
    CHECK(workspace_bytes > 0);
    cl_mem in = dirty_buffer(t->in_bytes + MARGIN);
    cl_mem out = dirty_buffer(t->out_bytes + MARGIN);
    cl_mem workspace = dirty_buffer(workspace_bytes + WORKSPACE_OFFSET);
    cl_event go = clCreateUserEvent(context, NULL);
    CL_OK(
        clEnqueueWriteBuffer(queue, in, CL_FALSE, IN_OFFSET, t->in_bytes, t->input, 1, &go, NULL));
    const gyre_call call = {.in = in,
                            .in_offset = IN_OFFSET,
                            .out = out,
                            .out_offset = OUT_OFFSET,
                            .workspace = workspace,
                            .workspace_offset = WORKSPACE_OFFSET,
                            .workspace_size = workspace_bytes,
                            .stream = stream};
    OK(gyre_execute_call(plan, &call));
    CL_OK(clSetUserEventStatus(go, CL_COMPLETE));
    char *host = dirty_memory(t->out_bytes + MARGIN);
    CL_OK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, t->out_bytes + MARGIN, host, 0, NULL, NULL));
    CHECK(is_answer(t, host + OUT_OFFSET));
    CHECK(is_dirty(host, OUT_OFFSET));
    CHECK(is_dirty(host + OUT_OFFSET + t->out_bytes, MARGIN - OUT_OFFSET));
    free(host);

    /* The queue and the buffers stay the caller's. */
    OK(gyre_stream_destroy(stream));
    CL_OK(clFinish(queue));
    CL_OK(clReleaseEvent(go));
    CL_OK(clReleaseMemObject(in));
    CL_OK(clReleaseMemObject(out));
    CL_OK(clReleaseMemObject(workspace));
    CL_OK(clReleaseCommandQueue(queue));
}

/* PoCL aborts when a queued command fails, so a queue is given a marker that only says so. */
static cl_int CL_API_CALL enqueue_failed_marker(cl_command_queue queue, cl_uint count,
                                                const cl_event *awaited, cl_event *event) {
    CHECK(count == 0 && !awaited);
    CL_OK(clFinish(queue));
    *event = clCreateUserEvent(context, NULL);
    return clSetUserEventStatus(*event, CL_OUT_OF_RESOURCES);
}

/* The loader calls through a table to which every object's first word points. */
static gyre_status execute_and_fail(const trial *t, gyre_plan plan, cl_command_queue queue) {
    const cl_icd_dispatch **table = (const cl_icd_dispatch **)queue;
    const cl_icd_dispatch *usual = *table;
    cl_icd_dispatch failing = {.clEnqueueMarkerWithWaitList = enqueue_failed_marker};
    memcpy(&failing, usual, offsetof(cl_icd_dispatch, clEnqueueMarkerWithWaitList));
    *table = &failing;
    const gyre_status status = gyre_execute(plan, t->in, t->out);
    *table = usual;
    return status;
}

/* Neither later work nor a new workspace hides a failure, and each wait reports it once. */
static void test_failed_work(const trial *t, gyre_plan plan, cl_command_queue queue) {
    REFUSED(execute_and_fail(t, plan, queue), GYRE_ERROR_DEVICE, "queued work");
    gyre_stream stream = 0;
    OK(gyre_stream_wrap(&stream, t->options.device, queue));
    OK(gyre_set_stream(plan, stream));
    for (int later_calls = 0; later_calls < 2; later_calls++) {
        OK(execute_and_fail(t, plan, queue));
        OK(later_calls ? gyre_execute(plan, t->in, t->out) : gyre_set_workspace(plan, NULL, 0));
        REFUSED(gyre_synchronize(plan), GYRE_ERROR_DEVICE, "queued work");
        OK(gyre_synchronize(plan));
    }
    OK(gyre_stream_destroy(stream));
}

static void test_foreign_queue(gyre_device plain, cl_command_queue queue) {
    gyre_stream stream = 0;
    CHECK(gyre_stream_wrap(&stream, plain, queue) != GYRE_OK);
    CHECK(strstr(gyre_last_error(), "context") != NULL);
}

int main(void) {
    const gyre_device plain = first_opencl_device();
    cl_platform_id platform = NULL;
    CL_OK(clGetPlatformIDs(1, &platform, NULL));
    CL_OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &native_device, NULL));
    context = clCreateContext(NULL, 1, &native_device, NULL, NULL, NULL);
    cl_command_queue queue = new_queue();
    gyre_device device;
    OK(gyre_device_wrap(&device, GYRE_OPENCL, queue));
    test_wrapped_device(device, queue);
    test_foreign_queue(plain, queue);

    trial t = open_trial(TWO_SWEEPS, device);
    const gyre_plan plan = plan_trial(&t);
    OK(gyre_execute(plan, t.in, t.out));
    CHECK(take_answer(&t));
    test_order_in_queue(&t, plan);
    test_failed_work(&t, plan, queue);
    close_trial(&t);

    OK(gyre_shutdown());
    CL_OK(clFinish(queue));
    CL_OK(clReleaseCommandQueue(queue));
    CL_OK(clReleaseContext(context));
    return EXIT_SUCCESS;
}
