#include "models/cube/aliases.h"
#include "models/pages.h"
#include "sim/engine/machine.h"
#include "sim/engine/pending_gm.h"

#include <stdlib.h>

#define EFFECTS_PER_CORE 1024
#define LONGEST_LIST 4096
/* Simulated cycles of waiting work, which stand in for its cost, below which waking the other
 * threads would take longer than it saves. */
#define WORTH_THREADS 50000
/* An effect may fetch for this many copies after it: one for each factor of a product. */
#define READS_AHEAD 2
#define ENTRIES_AHEAD 8

typedef struct {
    aic_op op;
    aic_core *core;
    uint32_t next_read;  /* the first of its list's that comes after it */
    uint64_t cube_bytes; /* its list's, up to and with it */
} deferred;

typedef struct {
    uint32_t count, read_count;
    uint64_t cycles;
    uint64_t cube_bytes; /* that a cube core copies from GM */
    bool multiplies;
    deferred *entries;
    aic_coming_read *reads;
} effect_list;

struct aic_effects {
    aicsim *machine;
    aic_workers *workers;
    unsigned threads;
    uint8_t *scratch;     /* AIC_SCRATCH_BYTES for each thread */
    aic_aliases *aliases; /* likewise, one */
    /* A list for each core, though only running groups use one. The engine fills one set
     * while the other threads drain the second. */
    effect_list *all_lists, *lists, *handed_over;
    uint32_t list_count, capacity;
    uint8_t *room; /* for what both sets hold */
    bool workers_are_busy;
    aic_pending_gm *pending;
    bool is_observed;
};

#define ENTRY_BYTES (sizeof(deferred) + sizeof(aic_coming_read))

static size_t room_bytes(const aicsim *machine) {
    return ENTRY_BYTES * EFFECTS_PER_CORE * 2 * machine->core_count;
}

/* Shares out the room of the set that the engine fills, which must be empty. */
static void lay_out_lists(aic_effects *effects) {
    uint8_t *room =
        effects->room + (effects->lists - effects->all_lists) * ENTRY_BYTES * EFFECTS_PER_CORE;
    for (effect_list *list = effects->lists; list < effects->lists + effects->list_count; list++) {
        list->entries = (deferred *)room;
        list->reads = (aic_coming_read *)(list->entries + effects->capacity);
        room += effects->capacity * ENTRY_BYTES;
    }
}

aic_effects *aic_effects_create(aicsim *machine, unsigned threads) {
    aic_effects *effects = malloc(sizeof *effects);
    if (!effects)
        return NULL;
    *effects = (aic_effects){.machine = machine,
                             .workers = aic_workers_create(threads),
                             .threads = threads,
                             .pending = aic_pending_create(machine->core_count),
                             .scratch = aic_pages_map(threads * AIC_SCRATCH_BYTES),
                             .aliases = aic_pages_map(threads * sizeof(aic_aliases)),
                             .all_lists = calloc(machine->core_count, 2 * sizeof(effect_list)),
                             .room = aic_pages_map(room_bytes(machine))};
    if (!effects->workers || !effects->pending || !effects->scratch || !effects->aliases ||
        !effects->all_lists || !effects->room) {
        aic_effects_destroy(effects);
        return NULL;
    }
    effects->lists = effects->all_lists;
    effects->handed_over = effects->all_lists + machine->core_count;
    return effects;
}

void aic_effects_destroy(aic_effects *effects) {
    if (!effects)
        return;
    aic_workers_destroy(effects->workers);
    aic_pending_destroy(effects->pending);
    aic_pages_unmap(effects->scratch, effects->threads * AIC_SCRATCH_BYTES);
    for (unsigned i = 0; effects->aliases && i < effects->threads; i++)
        free(effects->aliases[i].footprint.accesses);
    aic_pages_unmap(effects->aliases, effects->threads * sizeof(aic_aliases));
    aic_pages_unmap(effects->room, room_bytes(effects->machine));
    free(effects->all_lists);
    free(effects);
}

/* Aliases end with their list, so cube cores gain by long ones. But other threads would wait. */
static uint32_t capacity_for(const aic_effects *effects) {
    const aicsim *machine = effects->machine;
    if (effects->threads > 1 || !machine->running->shape.cubes)
        return EFFECTS_PER_CORE;
    size_t of_both_sets = room_bytes(machine) / ENTRY_BYTES; /* one thread needs only the first */
    return aic_earlier(of_both_sets / effects->list_count, LONGEST_LIST);
}

void aic_effects_prepare(aic_effects *effects) {
    const aicsim *machine = effects->machine;
    if (aic_is_busy(machine))
        aic_pages_make_huge(effects->room, room_bytes(machine));
    effects->list_count = 0;
    for (const aic_launch *launch = machine->running; launch; launch = launch->next)
        for (uint32_t index = 0; index < launch->group_count; index++)
            launch->groups[index].list = effects->list_count++;
    effects->capacity = capacity_for(effects);
    lay_out_lists(effects);
    effects->is_observed = false;
    for (const aic_observer *observer = machine->watching; observer; observer = observer->next)
        effects->is_observed |= observer->before_effect || observer->after_effect;
    aic_pending_clear(effects->pending, effects->list_count);
}

static void apply(const aic_effects *effects, aic_core *core, const aic_op *op, unsigned worker,
                  aic_lookahead ahead) {
    core->memory.ahead = ahead;
    core->memory.scratch = effects->scratch + worker * AIC_SCRATCH_BYTES;
    effects->machine->host->effects[op->operation](op, &core->memory);
}

void aic_run_effect(aic_effects *effects, aic_core *core, const aic_op *op) {
    AIC_NOTIFY(effects->machine, before_effect, core, op);
    apply(effects, core, op, 0, (aic_lookahead){0});
    AIC_NOTIFY(effects->machine, after_effect, core, op);
}

static void drain(const aic_effects *effects, effect_list *list, unsigned worker) {
    const aic_alias_effects *host = effects->machine->host->aliases;
    aic_aliases *aliases = &effects->aliases[worker];
    for (const deferred *entry = list->entries; entry < list->entries + list->count; entry++) {
        aic_prefetch(entry + ENTRIES_AHEAD, sizeof *entry);
        if (list->multiplies && host->postpone(aliases, &entry->op, &entry->core->memory,
                                               list->cube_bytes - entry->cube_bytes))
            continue;
        uint32_t end = aic_earlier(entry->next_read + READS_AHEAD, list->read_count);
        apply(effects, entry->core, &entry->op, worker,
              (aic_lookahead){list->reads + entry->next_read, list->reads + end});
    }
    if (list->multiplies)
        host->resolve(aliases);
    list->count = list->read_count = 0;
    list->cycles = list->cube_bytes = list->multiplies = 0;
}

static void drain_handed_over(void *context, uint32_t group, unsigned worker) {
    const aic_effects *effects = context;
    drain(effects, &effects->handed_over[group], worker);
}

static void wait_for_workers(aic_effects *effects) {
    if (effects->workers_are_busy)
        aic_workers_finish(effects->workers);
    effects->workers_are_busy = false;
}

/* Leaves the lists empty. What they held may still be running, but precedes any later effect. */
static void hand_over(aic_effects *effects) {
    uint32_t groups = effects->list_count;
    effect_list *full = effects->lists;
    uint64_t cycles = 0;
    for (uint32_t group = 0; group < groups; group++)
        cycles += full[group].cycles;
    wait_for_workers(effects);
    aic_pending_clear(effects->pending, groups);
    if (effects->threads == 1 || cycles < WORTH_THREADS) {
        for (uint32_t group = 0; group < groups; group++)
            drain(effects, &full[group], 0);
        return;
    }
    effects->lists = effects->handed_over;
    effects->handed_over = full;
    lay_out_lists(effects);
    effects->workers_are_busy = true;
    aic_workers_start(effects->workers, drain_handed_over, effects, groups);
}

void aic_drain_group(const aic_core *core) {
    aic_effects *effects = core->machine->effects;
    uint32_t group = core->group->list;
    wait_for_workers(effects);
    if (effects->lists[group].count)
        drain(effects, &effects->lists[group], 0);
}

void aic_drain_all(aic_effects *effects) {
    hand_over(effects);
    wait_for_workers(effects);
}

void aic_share_out(aic_effects *effects, aic_task *task, void *context, uint32_t count) {
    wait_for_workers(effects);
    aic_workers_start(effects->workers, task, context, count);
    aic_workers_finish(effects->workers);
}

void aic_drain_for_gm(aic_effects *effects, const aic_range *range, bool is_write) {
    if (aic_pending_conflicts(effects->pending, AIC_NO_GROUP, range, is_write))
        hand_over(effects);
    wait_for_workers(effects);
}

/* Whether the effect can wait in its list, given what it does in GM. */
static bool claim_gm(aic_effects *effects, uint32_t group, const aic_slot *slot) {
    aic_gm *gm = &effects->machine->gm;
    aic_allocation *first = aic_gm_nearest(gm, slot->gm.start);
    aic_allocation *last = aic_gm_nearest(gm, aic_range_end(&slot->gm) - 1);
    for (aic_allocation *allocation = first; allocation <= last; allocation++)
        aic_gm_materialise(allocation);
    bool is_write = slot->gm_mode & AIC_WRITE;
    if (aic_pending_conflicts(effects->pending, group, &slot->gm, is_write))
        hand_over(effects);
    return first == last && aic_pending_add(effects->pending, group, &slot->gm, is_write);
}

static void run_alone(aic_effects *effects, aic_core *core, const aic_slot *slot) {
    aic_drain_all(effects);
    if (slot->is_watched)
        AIC_NOTIFY(effects->machine, watched_effect, core, &slot->op, false);
    aic_run_effect(effects, core, &slot->op);
    if (slot->is_watched)
        AIC_NOTIFY(effects->machine, watched_effect, core, &slot->op, true);
}

static aic_coming_read coming_read(const aic_core *core, const aic_range *range) {
    uintptr_t start = (uintptr_t)aic_global(&core->memory, range->start);
    return (aic_coming_read){start, start + range->bytes, range->bytes, range->stride[0],
                             range->count[0]};
}

void aic_defer_effect(aic_effects *effects, aic_core *core, const aic_slot *slot) {
    uint32_t group = core->group->list;
    if (effects->lists[group].count == effects->capacity)
        hand_over(effects);
    if ((slot->gm_mode && !claim_gm(effects, group, slot)) || effects->is_observed ||
        slot->is_watched) {
        run_alone(effects, core, slot);
        return;
    }
    effect_list *list = &effects->lists[group];
    deferred *entry = &list->entries[list->count++];
    aic_prefetch(entry + 1, 2 * sizeof *entry);
    entry->op = slot->op;
    entry->core = core;
    if (slot->gm_mode == AIC_READ)
        list->reads[list->read_count++] = coming_read(core, &slot->gm);
    if (slot->gm_mode == AIC_READ && core->kind & AIC_CORE_CUBE)
        list->cube_bytes += aic_range_bytes(&slot->gm);
    entry->next_read = list->read_count;
    entry->cube_bytes = list->cube_bytes;
    list->multiplies |= aic_table[slot->op.operation].pipe == AIC_PIPE_M;
    list->cycles += slot->end - slot->start;
}
