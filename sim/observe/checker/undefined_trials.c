/* Settles what a launch's undefined bytes come to, by replaying it with other bytes in their place.
 */
#include "sim/observe/checker/replay.h"
#include "sim/observe/checker/undefined.h"

static void report_steering(aic_checked_launch *launch, const aic_escape *escape,
                            aic_severity severity, const char *fault) {
    aic_draft draft;
    aic_draft_begin(&draft, severity, AIC_KIND_UNINITIALISED);
    aic_draft_place(&draft, escape->spot, NULL);
    aic_draft_say(&draft, "%s depends on an undefined value",
                  escape->steers ? escape->steers : "the kernel's course");
    if (fault)
        aic_draft_say(&draft, "\nwith other bytes in its place the kernel stops: %s", fault);
    aic_draft_origin(&draft, launch->checker, escape->origin);
    aic_draft_add(launch->checker, &draft);
}

/* A read that starts before a write which it races with only seems to find undefined bytes. */
static bool report_sure_steering(aic_checked_launch *launch) {
    bool found = false;
    for (uint32_t i = 0; i < launch->escape_count && !launch->race_count; i++) {
        if (launch->escapes[i].is_sure)
            report_steering(launch, &launch->escapes[i], AIC_ERROR, NULL);
        found |= launch->escapes[i].is_sure;
    }
    return found;
}

/* The likeliest cause of a difference that data flow did not foresee. */
static aic_escape suspect_of(const aic_checked_launch *launch) {
    const aic_escape *suspect = NULL;
    for (const aic_escape *escape = launch->escapes;
         escape < launch->escapes + launch->escape_count; escape++)
        if (!suspect || escape->is_sure > suspect->is_sure)
            suspect = escape;
    if (suspect)
        return *suspect;
    aic_origin_id id = launch->origins ? launch->origins : AIC_ANY_ORIGIN;
    return (aic_escape){.spot = launch->checker->origins.list[id].spots[0], .origin = id};
}

/* Whether other bytes in undefined memory can tell nothing more of it. */
static bool is_decided(const aic_origin *origin) {
    return origin->kind == AIC_FROM_RACE || origin->kind == AIC_FROM_LINES ||
           aic_is_missing_store(origin) || aic_is_idle_echo(origin);
}

/* An error is always confirmed. Undefined bytes that only stay in GM need not be. */
static bool needs_replays(const aic_checked_launch *launch) {
    for (const aic_usage *usage = launch->usages; usage; usage = usage->next_of_launch) {
        const aic_origin *origin;
        for (aic_range run = aic_run(0, 0); (origin = aic_next_stored_undefined(usage, &run));)
            if (!is_decided(origin) && (origin->is_doubtful || launch->race_count ||
                                        aic_would_be_error(usage, run, origin)))
                return true;
    }
    return launch->escape_count > 0;
}

/* False if the kernel stops with one of the patterns, which is reported. */
static bool try_patterns(aic_checked_launch *launch) {
    for (aic_pattern pattern = AIC_PATTERN_BLANK + 1; pattern <= AIC_PATTERN_NEGATIVE; pattern++) {
        aic_replay *replay = aic_replay_run(launch, (aic_experiment){.pattern = pattern});
        bool has_ended = replay && !replay->has_stopped;
        aic_escape suspect = suspect_of(launch);
        if (has_ended)
            aic_find_differences(replay);
        else if (replay)
            report_steering(launch, &suspect, AIC_ERROR, replay->fault);
        aic_replay_close(replay);
        if (!has_ended)
            return false;
    }
    return true;
}

static void define_unchanged(aic_usage *usage) {
    aic_byte_set *defined = &usage->launch->checker->allocations[usage->index].shadow.defined;
    const aic_origin *origin;
    for (aic_range run = aic_run(0, 0); (origin = aic_next_stored_undefined(usage, &run));) {
        uint64_t end = run.start + run.bytes;
        AIC_FOR_EACH_STRETCH (same, &usage->differing, run.start, end, false) {
            uint64_t from = same.start, to = from + same.bytes;
            from = from > run.start ? aic_padded(from, AIC_ELEMENT_BYTES) : from;
            to -= to < end ? to % AIC_ELEMENT_BYTES : 0;
            if (from < to && !is_decided(origin))
                aic_set_put(defined, from, to, true);
        }
    }
}

/* Returns whether any bytes changed that had been taken as defined. */
static bool undefine_changed(aic_usage *usage, aic_origin_id origin) {
    aic_checked_launch *launch = usage->launch;
    const aic_shadow *shadow =
        usage->differing.whole ? aic_gm_shadow(launch->checker, usage->index) : NULL;
    aic_spot store = {0};
    if (!shadow)
        return false;
    bool found = false;
    AIC_FOR_EACH_STRETCH (changed, &usage->differing, 0, aic_memory_of(usage)->bytes, true) {
        AIC_FOR_EACH_STRETCH (run, &shadow->defined, changed.start, changed.start + changed.bytes,
                              true) {
            store = store.core ? store : aic_writer_of(usage, run.start);
            found = true;
            if (origin)
                aic_write_undefined(aic_core_in_seat(launch, 0), AIC_GM,
                                    aic_run(aic_gm_base(usage->index) + run.start, run.bytes),
                                    origin, store);
        }
    }
    return found;
}

/* A few patterns cannot hit each value that a kernel may compare with. A narrow load may have the
 * stack's own by chance. */
static void warn_of_variables(aic_checked_launch *launch) {
    for (const aic_escape *escape = launch->escapes;
         escape < launch->escapes + launch->escape_count; escape++) {
        const aic_origin *origin = &launch->checker->origins.list[escape->origin];
        if (origin->kind == AIC_FROM_STACK && origin->address >= sizeof(uint32_t) &&
            !aic_is_library_site(escape->spot))
            report_steering(launch, escape, AIC_WARNING, NULL);
    }
}

static bool settle(aic_checked_launch *launch) {
    if (!try_patterns(launch))
        return false;
    aic_escape suspect = suspect_of(launch);
    bool has_erred = false;
    bool is_users = suspect.steers && (suspect.is_sure || !aic_is_library_site(suspect.spot));
    for (aic_usage *usage = launch->usages; usage; usage = usage->next_of_launch) {
        define_unchanged(usage);
        bool steers = is_users && !aic_memory_of(usage)->is_workspace;
        if (undefine_changed(usage, steers ? AIC_NO_ORIGIN : suspect.origin) && steers) {
            report_steering(launch, &suspect, AIC_ERROR, NULL);
            has_erred = true;
        }
    }
    if (!has_erred)
        warn_of_variables(launch);
    aic_forget_differences(launch);
    return true;
}

void aic_judge_undefined(aic_checked_launch *launch, bool completed) {
    const aicsim *machine = launch->checker->machine;
    if (launch->has_raced || (!aic_is_running(machine) && machine->status != AICSIM_FAULT))
        return;
    bool steers = report_sure_steering(launch);
    if (!completed)
        return;
    bool is_settled = !steers && !machine->options.timing_only && needs_replays(launch) &&
                      aic_can_replay(launch) && settle(launch);
    for (aic_usage *usage = launch->usages; usage && aic_is_running(machine);
         usage = usage->next_of_launch)
        aic_report_undefined(usage, is_settled);
}
