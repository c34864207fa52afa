#include "sim/engine/kernel/source.h"

#include "sim/engine/kernel/code_map.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct aic_source {
    const void *elf;
    size_t bytes;
    pthread_mutex_t lock; /* machines on different threads may share a kernel */
    bool is_read;
    aic_code_map map;
};

/* A walk outwards along a chain of calls. */
typedef struct {
    aic_source *source;
    const aic_calls *calls;
    uint32_t context;
    const aic_code_scope *scope;
    aic_frame place;
} walk;

aic_source *aic_source_open(const void *elf, size_t bytes) {
    aic_source *source = malloc(sizeof *source);
    if (source)
        *source = (aic_source){.elf = elf, .bytes = bytes, .lock = PTHREAD_MUTEX_INITIALIZER};
    return source;
}

void aic_source_close(aic_source *source) {
    if (!source)
        return;
    aic_code_map_free(&source->map);
    pthread_mutex_destroy(&source->lock);
    free(source);
}

static aic_code_word word_at(aic_source *source, uint32_t pc) {
    pthread_mutex_lock(&source->lock);
    if (!source->is_read)
        aic_code_map_read(&source->map, source->elf, source->bytes);
    source->is_read = true;
    pthread_mutex_unlock(&source->lock);
    uint64_t index = (pc - AIC_CODE_BASE) / 4;
    return index < source->map.word_count ? source->map.words[index] : (aic_code_word){0};
}

static walk walk_from(aic_source *source, const aic_calls *calls, aic_site site) {
    aic_code_word word = word_at(source, site.pc);
    return (walk){source, calls, site.context, word.scope, word.place};
}

static bool step_outwards(walk *at) {
    if (at->scope && at->scope->caller) {
        at->place = at->scope->call;
        at->scope = at->scope->caller;
        return true;
    }
    if (at->context == AIC_ROOT_CONTEXT)
        return false;
    *at = walk_from(at->source, at->calls, aic_calls_caller(at->calls, at->context));
    return true;
}

static aic_frame current_frame(const walk *at) {
    if (!at->scope)
        return at->place;
    /* The compiler gives line 0 to code that it merged from several lines. */
    aic_frame frame = at->place.line ? at->place : at->scope->declaration;
    frame.function = at->scope->declaration.function;
    return frame;
}

/* aicsim-cc has a C++ kernel call its own body, as a lambda, through aic_enter. */
static size_t hide_entry(aic_frame *frames, size_t count) {
    const char *callee = count > 1 ? frames[count - 2].function : NULL;
    if (!callee || strncmp(callee, "aic_enter<", strlen("aic_enter<")) != 0)
        return count;
    for (size_t body = count - 2; body-- > 0;) {
        if (!frames[body].is_library) {
            frames[body].function = frames[count - 1].function;
            return body + 1;
        }
    }
    return count;
}

size_t aic_source_frames(aic_source *source, const aic_calls *calls, aic_site site,
                         aic_frame frames[AIC_MAX_FRAMES]) {
    walk at = walk_from(source, calls, site);
    size_t count = 0;
    do
        frames[count++] = current_frame(&at);
    while (count < AIC_MAX_FRAMES && step_outwards(&at));
    return hide_entry(frames, count);
}

aic_frame aic_source_user_frame(aic_source *source, const aic_calls *calls, aic_site site) {
    walk at = walk_from(source, calls, site);
    do {
        aic_frame frame = current_frame(&at);
        if (frame.file && !frame.is_library)
            return frame;
    } while (step_outwards(&at));
    return (aic_frame){0};
}

/* The function that holds `pc`, and not one that is inlined there. */
static const aic_code_scope *function_at(aic_source *source, uint32_t pc) {
    const aic_code_scope *scope = word_at(source, pc).scope;
    while (scope && scope->caller)
        scope = scope->caller;
    return scope;
}

const char *aic_source_name(aic_source *source, const char *symbol, uint32_t pc) {
    const aic_code_scope *function = strncmp(symbol, "_Z", 2) ? NULL : function_at(source, pc);
    return function && function->declaration.function ? function->declaration.function : symbol;
}

const char *aic_source_symbol(aic_source *source, uint32_t pc) {
    return word_at(source, pc).symbol;
}
