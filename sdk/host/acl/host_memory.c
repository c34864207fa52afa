/* Pinned host memory, and the copies in flight that use it. The host's own loads and stores cannot
 * be seen, so a source is compared with what it held when its copy was submitted. */
#include "sdk/host/acl/runtime.h"
#include "sim/util/pool.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

#define HOST_ALIGNMENT 64
#define WAIT_FIRST "wait for the stream first, with aclrtSynchronizeStream or an event"

typedef struct {
    uintptr_t start, end;
} span;

typedef struct copy_in_flight {
    aicsim_task *task;
    unsigned stream;
    span host;
    bool is_to_host;
    bool is_compared; /* false if the device may be changing the bytes too */
    uint64_t digest;
    struct copy_in_flight *next;
} copy_in_flight;

static void *pinned; /* a tree of spans */
static copy_in_flight *in_flight;

static span span_of(const void *pointer, size_t bytes) {
    return (span){(uintptr_t)pointer, (uintptr_t)pointer + bytes};
}

/* Spans that overlap are equal. */
static int by_address(const void *a, const void *b) {
    const span *first = a, *second = b;
    return (first->start >= second->end) - (first->end <= second->start);
}

static span *block_at(const void *pointer) {
    span byte = span_of(pointer, 1), **node = tfind(&byte, &pinned, by_address);
    return node ? *node : NULL;
}

bool aic_is_pinned(const void *pointer, size_t bytes) {
    const span *block = block_at(pointer);
    return block && bytes <= block->end - (uintptr_t)pointer;
}

static uint64_t digest_of(span bytes) {
    return XXH3_64bits((const void *)bytes.start, bytes.end - bytes.start);
}

/* Each kind of mistake is told once, however often a loop makes it. */
static void report(aicsim *machine, const char *what, const copy_in_flight *copy) {
    static aic_pool pool;
    static aic_words told;
    if (aic_words_have(told, what))
        return;
    aic_words_add(&pool, &told, what);
    aicsim_add_host_race(
        machine, true,
        aic_pool_format(&pool,
                        "%s host memory that a copy is still %s\n"
                        "the copy is an aclrtMemcpyAsync of %zu bytes %s the device, in stream %u",
                        what, copy->is_to_host ? "filling" : "reading",
                        (size_t)(copy->host.end - copy->host.start),
                        copy->is_to_host ? "from" : "to", copy->stream),
        WAIT_FIRST);
}

void aic_watch_copy(const aic_acl_stream *stream, const aicsim_copy *copy) {
    copy_in_flight *added = aic_required(malloc(sizeof *added));
    *added = (copy_in_flight){
        .task = aicsim_task_share(stream->last),
        .stream = stream->number,
        .host = span_of(copy->to_host ? copy->to_host : copy->from_host, copy->bytes),
        .is_to_host = copy->to_host != NULL,
        .is_compared = !copy->to_host,
        .next = in_flight};
    for (copy_in_flight *other = in_flight; other; other = other->next)
        if ((other->is_to_host || added->is_to_host) && by_address(&other->host, &added->host) == 0)
            other->is_compared = added->is_compared = false;
    added->digest = added->is_compared ? digest_of(added->host) : 0;
    in_flight = added;
}

static void forget(copy_in_flight **link) {
    copy_in_flight *copy = *link;
    *link = copy->next;
    aicsim_task_close(copy->task);
    free(copy);
}

void aic_retire_copies(aicsim *machine) {
    for (copy_in_flight **link = &in_flight; *link;) {
        const copy_in_flight *copy = *link;
        if (!aicsim_task_was_awaited(machine, copy->task)) {
            link = &(*link)->next;
            continue;
        }
        if (copy->is_compared && digest_of(copy->host) != copy->digest)
            report(machine, "the program changed", copy);
        forget(link);
    }
}

void aic_check_copies_left(aicsim *machine) {
    const copy_in_flight *copy = in_flight;
    while (copy && !copy->is_to_host)
        copy = copy->next;
    if (copy)
        aicsim_add_host_race(
            machine, false,
            "the program ends without having waited for an aclrtMemcpyAsync to the host\n"
            "whatever it read of the destination was there before the copy",
            WAIT_FIRST);
}

/* Such a copy is finished and forgotten, so that it never touches memory that is gone. */
void aic_check_host_use(aicsim *machine, const char *what, const void *pointer, size_t bytes,
                        bool is_write) {
    span used = span_of(pointer, bytes);
    for (copy_in_flight **link = &in_flight; *link;) {
        const copy_in_flight *copy = *link;
        if (!(is_write || copy->is_to_host) || by_address(&copy->host, &used) != 0) {
            link = &(*link)->next;
            continue;
        }
        report(machine, what, copy);
        aic_run_everything(machine);
        forget(link);
    }
}

/* The vendor's come in whole, fresh pages, and programs get away with relying on that. */
static aclError allocate(void **pointer, size_t bytes) {
    size_t page = (size_t)getpagesize();
    span *block = malloc(sizeof *block);
    if (!block || bytes > SIZE_MAX - page ||
        posix_memalign(pointer, HOST_ALIGNMENT, bytes + page) != 0) {
        free(block);
        return aic_acl_fail(ACL_ERROR_BAD_ALLOC, "aclrtMallocHost: the host is out of memory");
    }
    memset(*pointer, 0, bytes + page);
    *block = span_of(*pointer, bytes + page);
    aic_required(tsearch(block, &pinned, by_address));
    return ACL_SUCCESS;
}

aclError aclrtMallocHost(void **pointer, size_t bytes) {
    if (!pointer || bytes == 0)
        return aic_acl_fail(ACL_ERROR_INVALID_PARAM, "aclrtMallocHost needs a pointer and a size");
    aic_device_take();
    return aic_device_return(allocate(pointer, bytes));
}

static aclError release(aicsim *machine, void *pointer) {
    span *block = block_at(pointer);
    if (!block || block->start != (uintptr_t)pointer)
        return aic_acl_fail(ACL_ERROR_INVALID_PARAM,
                            "aclrtFreeHost: %p is not from aclrtMallocHost, or was freed", pointer);
    aic_check_host_use(machine, "aclrtFreeHost frees", pointer, block->end - block->start, true);
    tdelete(block, &pinned, by_address);
    free(block);
    free(pointer);
    return ACL_SUCCESS;
}

aclError aclrtFreeHost(void *pointer) {
    return pointer ? aic_device_return(release(aic_device_take(), pointer))
                   : ACL_ERROR_INVALID_PARAM;
}
