#include "models/register/recordings.h"

#include "models/scalar/units.h"

#include <stdlib.h>

#define SITES 256
#define BUCKETS 4096
#define MAX_SIGNATURES 8
#define MAX_KEY_BYTES 4096
#define ROOM_BYTES (32 << 20)
/* A function that is called for each row of a few buffers takes this long to come round. */
#define PATIENCE 1024

typedef struct {
    aic_site site; /* pc is 0 in a free entry */
    aic_signature *signatures;
    uint64_t recorded, repeated;
    bool is_steered_by_data;
} call_site;

struct aic_recordings {
    size_t bytes;
    call_site sites[SITES];
    aic_recording *buckets[BUCKETS];
};

aic_recordings *aic_recordings_create(void) {
    return calloc(1, sizeof(aic_recordings));
}

void aic_recordings_free(aic_recordings *recordings) {
    for (int i = 0; recordings && i < SITES; i++)
        for (aic_signature *one = recordings->sites[i].signatures, *next; one; one = next) {
            next = one->next;
            free(one);
        }
    for (int i = 0; recordings && i < BUCKETS; i++)
        for (aic_recording *one = recordings->buckets[i], *next; one; one = next) {
            next = one->next;
            free(one);
        }
    free(recordings);
}

/* NULL if the table is full. */
static call_site *site_at(aic_recordings *recordings, aic_site site) {
    for (uint32_t i = 0; i < SITES; i++) {
        call_site *entry = &recordings->sites[(site.pc / 4 + site.context * 31 + i) % SITES];
        if (!entry->site.pc)
            entry->site = site;
        if (aic_same_site(entry->site, site))
            return entry;
    }
    return NULL;
}

typedef struct {
    const aic_hart *scalar;
    const aic_vector_call *call; /* may be NULL */
} arguments;

/* What lies below the stack pointer was never an argument, and reads as zeros. */
static const void *bytes_of(arguments from, const aic_input *input) {
    static const uint8_t zeros[AIC_VREG_BYTES];
    if (input->kind == AIC_INPUT_X)
        return (from.call ? from.call->x : from.scalar->x) + input->place;
    if (input->kind == AIC_INPUT_F)
        return (from.call ? from.call->f : from.scalar->f) + input->place;
    size_t bottom =
        AIC_STACK_BYTES - (from.call ? from.call->stack_bytes : aic_live_stack_bytes(from.scalar));
    if (input->place < bottom)
        return zeros;
    bool is_captured = from.call && input->place + input->bytes <= AIC_STACK_BYTES;
    return is_captured ? from.call->stack + (input->place - bottom)
                       : from.scalar->memory + input->place;
}

/* Parts the inputs into a key and the data, and returns the key's bucket. */
static uint32_t read_inputs(const aic_signature *signature, arguments from, uint8_t *key,
                            uint8_t *data) {
    uint64_t hash = (uintptr_t)signature;
    for (uint32_t i = 0; i < signature->count; i++) {
        const aic_input *input = &signature->inputs[i];
        const void *bytes = bytes_of(from, input);
        uint8_t **to = input->steers ? &key : &data;
        uint64_t word = 0;
        if (input->bytes == sizeof word)
            memcpy(*to, memcpy(&word, bytes, sizeof word), sizeof word);
        else
            memcpy(&word, memcpy(*to, bytes, input->bytes),
                   input->bytes < sizeof word ? input->bytes : sizeof word);
        *to += input->bytes;
        if (input->steers)
            hash = (hash ^ word ^ hash >> 29) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return (hash >> 40) % BUCKETS;
}

/* The flags that record exceptions steer nothing. */
static uint32_t rounding_of(arguments from) {
    return (from.call ? from.call->fcsr : from.scalar->fcsr) & ~AIC_FFLAGS_MASK;
}

static bool has_same_state(const aic_recording *recording, const aic_op *op, arguments from) {
    return recording->program == from.scalar->program && recording->ctrl == op->ctrl &&
           recording->fcsr == rounding_of(from) &&
           recording->masks[0] == aic_op_spr(op, AIC_SPR_MASK0) &&
           recording->masks[1] == aic_op_spr(op, AIC_SPR_MASK1);
}

bool aic_find_repeat(aic_recordings *recordings, aic_op *op, const aic_hart *scalar,
                     const aic_vector_call *call) {
    aic_repeat *repeat = aic_repeat_in(op);
    call_site *site = site_at(recordings, op->site);
    arguments from = {scalar, call};
    uint8_t key[MAX_KEY_BYTES];
    repeat->recording = NULL;
    for (const aic_signature *signature = site ? site->signatures : NULL; signature;
         signature = signature->next) {
        uint32_t bucket = read_inputs(signature, from, key, repeat->data);
        for (const aic_recording *one = recordings->buckets[bucket]; one; one = one->next)
            if (one->signature == signature && has_same_state(one, op, from) &&
                memcmp(one->key, key, signature->key_bytes) == 0) {
                site->repeated++;
                repeat->recording = one;
                return true;
            }
    }
    return false;
}

/* That of any other call is found by running it. */
AIC_FOOTPRINT(vector_function) {
    const aic_recording *recording = aic_repeat_in(op)->recording;
    if (!recording) {
        aic_reject(footprint, AIC_KIND_ILLEGAL, "needs the code that follows it");
        return;
    }
    for (uint32_t i = 0; i < recording->access_count; i++)
        aic_touch(footprint, recording->accesses[i]);
    footprint->work = recording->cycles;
    footprint->useful = recording->elements;
    footprint->sets_results = recording->sets_results;
}

bool aic_is_worth_recording(aic_recordings *recordings, aic_site at, bool must_repeat) {
    const call_site *site = site_at(recordings, at);
    return site && !site->is_steered_by_data &&
           (!must_repeat ||
            (recordings->bytes < ROOM_BYTES && site->recorded < PATIENCE + site->repeated));
}

/* Data that does not fit in the operands has to be the same too. */
static uint32_t list_inputs(aic_input *list, const aic_function_inputs *inputs) {
    uint32_t key_bytes = 0, room = sizeof((aic_repeat){0}.data);
    for (uint32_t i = 0; i < inputs->count; i++) {
        list[i] = inputs->list[i];
        list[i].steers = aic_input_steers(inputs, i) || list[i].bytes > room;
        if (list[i].steers)
            key_bytes += list[i].bytes;
        else
            room -= list[i].bytes;
    }
    return key_bytes;
}

/* NULL if it is too long, or the site has too many. */
static const aic_signature *signature_for(call_site *site, const aic_function_inputs *inputs) {
    aic_input list[AIC_MAX_INPUTS];
    uint32_t key_bytes = list_inputs(list, inputs), others = 0;
    size_t bytes = inputs->count * sizeof *list;
    aic_signature **place = &site->signatures;
    for (; *place; place = &(*place)->next, others++)
        if ((*place)->count == inputs->count && memcmp((*place)->inputs, list, bytes) == 0)
            return *place;
    if (key_bytes > MAX_KEY_BYTES || others == MAX_SIGNATURES ||
        !(*place = malloc(sizeof **place + bytes)))
        return NULL;
    **place = (aic_signature){.count = inputs->count, .key_bytes = key_bytes};
    memcpy((*place)->inputs, list, bytes);
    return *place;
}

static void keep(aic_recordings *recordings, const aic_signature *signature,
                 const aic_register_job *job, const aic_function_lines *lines,
                 const aic_footprint *footprint) {
    size_t access_bytes = footprint->count * sizeof(aic_access);
    size_t share_bytes = lines->count * sizeof(aic_function_share);
    size_t bytes = sizeof(aic_recording) + access_bytes + share_bytes + signature->key_bytes;
    aic_recording *kept = recordings->bytes < ROOM_BYTES ? malloc(bytes) : NULL;
    if (!kept)
        return;
    arguments from = {job->scalar, job->call};
    uint8_t *shares = (uint8_t *)kept->accesses + access_bytes, *key = shares + share_bytes;
    uint32_t bucket = read_inputs(signature, from, key, (aic_repeat){0}.data);
    *kept = (aic_recording){
        .next = recordings->buckets[bucket],
        .signature = signature,
        .program = job->scalar->program,
        .memory_bytes = job->scalar->memory_bytes,
        .fcsr = rounding_of(from),
        .ctrl = job->op->ctrl,
        .masks = {aic_op_spr(job->op, AIC_SPR_MASK0), aic_op_spr(job->op, AIC_SPR_MASK1)},
        .key = key,
        .cycles = footprint->work,
        .elements = footprint->useful,
        .sets_results = footprint->sets_results,
        .access_count = footprint->count,
        .share_count = lines->count,
        .shares = (aic_function_share *)shares};
    for (uint32_t i = 0; i < footprint->count; i++)
        kept->accesses[i] = footprint->accesses[i];
    memcpy(shares, lines->shares, share_bytes);
    recordings->buckets[bucket] = kept;
    recordings->bytes += bytes;
}

/* Whether what steers the function was all in its arguments, and not left on the stack by chance.
 */
static bool is_steered_by_arguments(const aic_function_inputs *inputs,
                                    const aic_vector_call *call) {
    for (uint32_t i = 0; i < inputs->count; i++) {
        const aic_input *input = &inputs->list[i];
        if (input->kind == AIC_INPUT_MEMORY && aic_input_steers(inputs, i) &&
            input->place < AIC_STACK_BYTES &&
            (input->place < AIC_STACK_BYTES - call->stack_bytes ||
             input->place + input->bytes > AIC_STACK_BYTES))
            return false;
    }
    return true;
}

void aic_record_call(aic_recordings *recordings, const aic_register_job *job,
                     const aic_function_end *end, const aic_footprint *footprint) {
    call_site *site = site_at(recordings, job->op->site);
    site->recorded++;
    site->is_steered_by_data = !end->inputs;
    if (!end->inputs || job->scalar->memory_bytes > AIC_REPEAT_MEMORY_BYTES ||
        !is_steered_by_arguments(end->inputs, job->call))
        return;
    const aic_signature *signature = signature_for(site, end->inputs);
    if (signature)
        keep(recordings, signature, job, end->lines, footprint);
}
