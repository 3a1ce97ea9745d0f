/* The stand-in driver's graphs: the work of one captured stream, in its order. */
#include <string.h>

#include "private.h"

enum { MAX_NODES = 64 };

struct CUgraph_st {
    CUcontext context;
    int references; /* its own handle, and its executable forms */
    int count;
    struct node {
        void (*run)(const void *work);
        void *work;
    } nodes[MAX_NODES];
};

static CUgraph growing;

CUresult submit(CUstream stream, void (*run)(const void *work), const void *work, size_t bytes) {
    if (!is_captured(stream)) {
        enqueue(stream);
        run(work);
    } else if (growing) {
        void *kept = malloc(bytes);
        CHECK(kept && growing->count < MAX_NODES);
        growing->nodes[growing->count++] = (struct node){run, memcpy(kept, work, bytes)};
    }
    return CUDA_SUCCESS;
}

CUresult cuStreamBeginCapture(CUstream hStream, CUstreamCaptureMode mode) {
    EXCLUSIVE;
    CHECK(!growing && hStream && mode == CU_STREAM_CAPTURE_MODE_GLOBAL);
    growing = malloc(sizeof *growing);
    CHECK(growing);
    *growing = (struct CUgraph_st){.context = current(), .references = 1};
    mock_capture(hStream, true);
    return CUDA_SUCCESS;
}

CUresult cuStreamEndCapture(CUstream hStream, CUgraph *phGraph) {
    EXCLUSIVE;
    CHECK(growing && is_captured(hStream));
    mock_capture(hStream, false);
    *phGraph = growing;
    growing = NULL;
    return created();
}

CUresult cuGraphDestroy(CUgraph hGraph) {
    EXCLUSIVE;
    if (--hGraph->references > 0) {
        return destroyed(hGraph->context, NULL);
    }
    for (int i = 0; i < hGraph->count; i++) {
        free(hGraph->nodes[i].work);
    }
    return destroyed(hGraph->context, hGraph);
}

/* Nothing here changes a finished graph, so it is its own executable form. */
CUresult cuGraphInstantiateWithFlags(CUgraphExec *phGraphExec, CUgraph hGraph,
                                     unsigned long long flags) {
    EXCLUSIVE;
    CHECK(flags == 0);
    hGraph->references++;
    *phGraphExec = (CUgraphExec)hGraph;
    return created();
}

CUresult cuGraphExecDestroy(CUgraphExec hGraphExec) {
    return cuGraphDestroy((CUgraph)hGraphExec);
}

CUresult cuGraphLaunch(CUgraphExec hGraphExec, CUstream hStream) {
    EXCLUSIVE;
    CUgraph graph = (CUgraph)hGraphExec;
    CHECK(graph->context == current() && !is_captured(hStream));
    enqueue(hStream);
    for (int i = 0; i < graph->count; i++) {
        graph->nodes[i].run(graph->nodes[i].work);
    }
    return CUDA_SUCCESS;
}
