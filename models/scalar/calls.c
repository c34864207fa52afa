#include "models/scalar/calls.h"

#include <stdlib.h>

#define MAX_NODES (1 << 18)
#define BUCKET_BITS 12

/* A call seen in a context. Node 0 is the root, so 0 also ends a bucket's list. */
typedef struct {
    aic_site call;
    uint32_t opens; /* the node's own number, unless the call is recursive */
    uint32_t next_in_bucket;
} node;

struct aic_calls {
    uint32_t count;
    uint32_t buckets[1 << BUCKET_BITS];
    node *nodes; /* room for MAX_NODES; the host commits only those in use */
};

aic_calls *aic_calls_create(void) {
    aic_calls *calls = calloc(1, sizeof *calls);
    node *nodes = malloc(MAX_NODES * sizeof *nodes);
    if (!calls || !nodes) {
        free(calls);
        free(nodes);
        return NULL;
    }
    nodes[AIC_ROOT_CONTEXT] = (node){0};
    calls->nodes = nodes;
    calls->count = 1;
    return calls;
}

void aic_calls_free(aic_calls *calls) {
    if (calls)
        free(calls->nodes);
    free(calls);
}

/* The enclosing context that the same instruction opened, or the root if there is none. */
static uint32_t outer_recursion(const aic_calls *calls, aic_site call) {
    uint32_t context = call.context;
    while (context != AIC_ROOT_CONTEXT && calls->nodes[context].call.pc != call.pc)
        context = calls->nodes[context].call.context;
    return context;
}

uint32_t aic_calls_enter(aic_calls *calls, aic_site call) {
    uint32_t hash = (call.pc + call.context * 0x10001) * 0x9e3779b1;
    uint32_t *bucket = &calls->buckets[hash >> (32 - BUCKET_BITS)];
    for (uint32_t i = *bucket; i; i = calls->nodes[i].next_in_bucket) {
        const node *seen = &calls->nodes[i];
        if (aic_same_site(seen->call, call))
            return seen->opens;
    }
    if (calls->count == MAX_NODES)
        return call.context;

    uint32_t added = calls->count++;
    uint32_t outer = outer_recursion(calls, call);
    calls->nodes[added] = (node){call, outer == AIC_ROOT_CONTEXT ? added : outer, *bucket};
    *bucket = added;
    return calls->nodes[added].opens;
}

aic_site aic_calls_caller(const aic_calls *calls, uint32_t context) {
    return calls->nodes[context].call;
}
