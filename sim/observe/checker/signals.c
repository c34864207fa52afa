/* Order that passes through flags, barriers and mutexes, and the misuse of flags. */
#include "sim/observe/checker/state.h"

#include <stdlib.h>

/* NULL after a fault. */
static aic_checked_token *token_at(aic_checker *checker, aic_token_id id) {
    if (id < checker->token_count)
        return &checker->tokens[id];
    uint32_t count = checker->machine->tokens.capacity;
    aic_checked_token *tokens = realloc(checker->tokens, count * sizeof *tokens);
    if (!aic_has_memory(checker, tokens != NULL))
        return NULL;
    memset(tokens + checker->token_count, 0, (count - checker->token_count) * sizeof *tokens);
    checker->tokens = tokens;
    checker->token_count = count;
    return &tokens[id];
}

/* No kernel waits for its scalar stores before it signals another core, so the signal does. */
static void release_to_cores(aic_checked_core *core, aic_checked_token *token,
                             const aic_signal *signal) {
    aic_checker *checker = core->checker;
    if (!token->view.clocks &&
        !aic_has_memory(checker, aic_view_init(&token->view, checker->machine)))
        return;
    core->order.has_signalled = true;
    if (signal->is_first)
        token->view.first = token->view.end = 0;
    aic_publish(&core->order, &token->clock, AIC_STORE_AGENT, signal->op->sequence);
    aic_view_add(&token->view, &core->order, &token->clock);
}

void aic_check_release(aic_checked_core *core, const aic_signal *signal) {
    aic_checked_token *token = token_at(core->checker, signal->token);
    if (!token)
        return;
    aic_order *order = &core->order;
    bool is_cross_core = signal->means == AIC_STALL_CROSS_CORE;
    if (signal->is_first || is_cross_core)
        token->clock = order->clocks[signal->pipe];
    else
        aic_clock_merge(&token->clock, &order->clocks[signal->pipe]);
    const aic_op *op = signal->op;
    token->core = order->core;
    token->set = (aic_flag_set){op->sequence, op->site, signal->cycle, op->flags & AIC_AUTO_SYNC};
    aic_publish(order, &token->clock, signal->pipe, op->sequence);
    if (signal->pipe == AIC_PIPE_S)
        aic_publish(order, &token->clock, AIC_STORE_AGENT, op->sequence);
    if (is_cross_core)
        release_to_cores(core, token, signal);
}

static void say_flag(aic_draft *draft, aic_flag flag) {
    aic_draft_say(draft, "flag %s_%s %u", aic_pipe_source_names[flag.from],
                  aic_pipe_source_names[flag.to], flag.id);
}

/* Queues may choose other ids on a device than here, so a clash with one is not certain. Nor is
 * one with work between the sets, if the `wait` for the first passed before the second took effect.
 * Shipped kernels also put that wait directly after the second set. */
static void report_double_set(aic_checked_core *core, aic_flag flag, aic_flag_set first,
                              aic_flag_set second, const aic_checked_flag *wait) {
    bool is_in_time =
        wait && second.sequence > first.sequence + 1 &&
        (wait->last_wait_cycle <= second.cycle || wait->last_wait == second.sequence + 1);
    bool is_certain = !is_in_time && !first.is_a_queues && !second.is_a_queues;
    aic_draft draft;
    aic_draft_begin(&draft, is_certain ? AIC_ERROR : AIC_WARNING, AIC_KIND_FLAG);
    aic_draft_place(&draft, aic_spot_at(core->order.core, second.site), NULL);
    aic_draft_place(&draft, aic_spot_at(core->order.core, first.site), "it was set here");
    if (aic_draft_is_repeat(core->checker, &draft))
        return;
    say_flag(&draft, flag);
    aic_draft_say(&draft, " is set twice with no wait between, which can hang a device");
    if (is_in_time)
        aic_draft_say(&draft, "\nhere the first wait has time to pass");
    aic_draft_fix(&draft, "wait for the flag before it is set again, or use another id");
    aic_draft_add(core->checker, &draft);
}

/* A report from the field has these two fences hang when one directly encloses the other. The
 * documents allow it, and queues have both flags set at once all the time. */
static void check_nesting(aic_checked_core *core, aic_flag flag, const aic_checked_flag *state) {
    aic_flag other = {AIC_PIPE_MTE3, flag.to == AIC_PIPE_V ? AIC_PIPE_MTE2 : AIC_PIPE_V, flag.id};
    const aic_checked_flag *rival = &core->flags[other.from][other.to][other.id];
    bool is_outer = state->last_set.sequence < rival->last_set.sequence;
    const aic_checked_flag *outer = is_outer ? state : rival, *inner = is_outer ? rival : state;
    uint64_t first = outer->last_set.sequence;
    if (inner->last_set.sequence != first + 1 || inner->last_wait != first + 2 ||
        outer->last_wait != first + 3)
        return;
    aic_draft draft;
    aic_draft_begin(&draft, AIC_WARNING, AIC_KIND_FLAG);
    aic_draft_place(&draft, aic_spot_at(core->order.core, inner->last_set.site), NULL);
    aic_draft_place(&draft, aic_spot_at(core->order.core, outer->last_set.site),
                    "the outer flag is set here");
    if (aic_draft_is_repeat(core->checker, &draft))
        return;
    aic_draft_say(&draft, "flags MTE3_V and MTE3_MTE2 are nested on id %u, ", flag.id);
    aic_draft_say(&draft, "which has been seen to hang a device");
    aic_draft_fix(&draft, "give the two flags different ids");
    aic_draft_add(core->checker, &draft);
}

/* Sets are judged in program order. A pipe that merely runs ahead of the waits is routine. */
static void check_wait(aic_checked_core *core, const aic_signal *wait,
                       const aic_checked_token *token) {
    const aic_op *op = wait->op;
    aic_flag flag = op->operands.flag;
    aic_checked_flag *state = &core->flags[flag.from][flag.to][flag.id];
    if (token->set.sequence < state->last_wait)
        report_double_set(core, flag, state->last_set, token->set, state);
    *state = (aic_checked_flag){op->sequence, wait->cycle, token->set};
    if (flag.from == AIC_PIPE_MTE3 && (flag.to == AIC_PIPE_V || flag.to == AIC_PIPE_MTE2))
        check_nesting(core, flag, state);
}

static void report_overflow(aic_checked_core *core, const aic_checked_token *token, unsigned id,
                            aic_site wait) {
    aic_draft draft;
    aic_draft_begin(&draft, AIC_ERROR, AIC_KIND_FLAG);
    aic_draft_place(&draft, aic_spot_at(token->core, token->set.site), NULL);
    aic_draft_place(&draft, aic_spot_at(core->order.core, wait), "nothing makes this wait keep up");
    if (aic_draft_is_repeat(core->checker, &draft))
        return;
    aic_draft_say(&draft,
                  "cross-core flag %u can be set more than %d times ahead of its waits, "
                  "which overflows its counter whenever %s is slow",
                  id, AIC_COUNTER_LIMIT, core->order.core->name);
    aic_draft_fix(&draft,
                  "have the waiting core answer with another flag, and wait for that at "
                  "least once in %d sets",
                  AIC_COUNTER_LIMIT);
    aic_draft_add(core->checker, &draft);
}

/* A counter is safe only if each set comes after the wait that made room for it. */
static void check_counter(aic_checked_core *core, const aic_signal *wait,
                          const aic_checked_token *token) {
    const aic_cross_flag *flag = &wait->op->operands.cross_flag;
    bool is_paired = flag->mode == AIC_CROSS_PAIR &&
                     aic_chip_has(&core->checker->machine->chip, AIC_FEATURE_paired_flags);
    aic_checked_counter **counter =
        &core->counters[is_paired ? AIC_CROSS_IDS + flag->id % (2 * AIC_CROSS_IDS)
                                  : flag->id % AIC_CROSS_IDS];
    if (!*counter &&
        !aic_has_memory(core->checker, (*counter = calloc(1, sizeof **counter)) != NULL))
        return;
    aic_cross_wait_record *oldest = &(*counter)->waits[(*counter)->count++ % AIC_COUNTER_LIMIT];
    uint32_t seat = core->order.seat;
    const aic_view *view = &token->view;
    uint64_t known =
        seat >= view->first && seat < view->end ? view->clocks[seat].done[oldest->pipe] : 0;
    if (oldest->sequence > aic_later(known, core->first_sequence))
        report_overflow(core, token, flag->id, oldest->site);
    *oldest = (aic_cross_wait_record){wait->op->sequence, wait->op->site, wait->pipe};
}

static void hear_bell(aic_checked_core *core, const aic_signal *wait,
                      const aic_checked_token *token) {
    if (core->order.core->kind == AIC_CORE_CUBE)
        core->requests[core->request_count++ % AIC_KEPT_REQUESTS] =
            (aic_request){wait->op->sequence, aic_spot_at(token->core, token->set.site)};
}

void aic_check_acquire(aic_checked_core *core, const aic_signal *signal) {
    const aic_checked_token *token = &core->checker->tokens[signal->token];
    aic_clock *clock = &core->order.clocks[signal->pipe];
    if (signal->means == AIC_STALL_CROSS_CORE)
        aic_learn_view(&core->order, clock, &token->view);
    else
        aic_clock_merge(clock, &token->clock);
    if (signal->means == AIC_STALL_FLAG)
        check_wait(core, signal, token);
    else if (signal->means == AIC_STALL_CROSS_CORE &&
             signal->op->operands.cross_flag.mode == AIC_CROSS_BELL)
        hear_bell(core, signal, token);
    else if (signal->means == AIC_STALL_CROSS_CORE)
        check_counter(core, signal, token);
    if (signal->pipe == AIC_PIPE_S)
        aic_brief_pipes(&core->order);
}

void aic_complete_stores(aic_checked_core *core, uint64_t sequence) {
    aic_clock *clock = &core->order.clocks[AIC_PIPE_S];
    if (clock->done[AIC_STORE_AGENT] >= core->last_scalar_access)
        return;
    aic_publish(&core->order, clock, AIC_STORE_AGENT, sequence);
    aic_brief_pipes(&core->order);
}

void aic_pass_message(aic_checked_core *core, const aic_scalar_event *scalar) {
    aic_order *order = &core->order;
    aic_clock *clock = &order->clocks[AIC_PIPE_S];
    if (scalar->access->is_store) {
        core->last_message = *clock;
        aic_publish(order, &core->last_message, AIC_PIPE_S, scalar->sequence);
        aic_publish(order, &core->last_message, AIC_STORE_AGENT, scalar->sequence);
        return;
    }
    aic_view *news = &core->checker->scratch;
    news->first = news->end = 0;
    const aic_group *group = order->core->group;
    for (uint32_t i = 0; i < group->core_count; i++) {
        const aic_checked_core *sender = aic_checked(core->checker, group->cores[i]);
        if (sender != core && sender->last_message.done[AIC_PIPE_S] >
                                  aic_known(order, clock, &sender->order, AIC_PIPE_S))
            aic_view_add(news, &sender->order, &sender->last_message);
    }
    if (news->first == news->end)
        return;
    aic_learn_view(order, clock, news);
    aic_brief_pipes(order);
}

/* Starts the finding for the oldest set in a counter. False if it is a repeat. */
static bool draft_left_over(aic_checker *checker, aic_draft *draft, const aic_counter *counter) {
    aic_draft_begin(draft, AIC_WARNING, AIC_KIND_FLAG);
    const aic_checked_token *token = &checker->tokens[aic_counter_at(counter, 0)];
    aic_draft_place(draft, aic_spot_at(token->core, token->set.site), NULL);
    return !aic_draft_is_repeat(checker, draft);
}

static void finish_left_over(aic_checker *checker, aic_draft *draft) {
    aic_draft_say(draft, " is still set at the end, so a later kernel's wait would pass too soon");
    aic_draft_fix(draft, "wait for the flag once more before the kernel returns");
    aic_draft_add(checker, draft);
}

static void check_flag_left(aic_checked_core *core, aic_flag flag) {
    aic_checker *checker = core->checker;
    const aic_counter *counter = &core->order.core->sync.flags[flag.from][flag.to][flag.id];
    if (counter->count == 0)
        return;
    const aic_checked_flag *state = &core->flags[flag.from][flag.to][flag.id];
    const aic_checked_token *oldest = &checker->tokens[aic_counter_at(counter, 0)];
    aic_draft draft;
    if (oldest->set.sequence < state->last_wait) {
        report_double_set(core, flag, state->last_set, oldest->set, state);
    } else if (counter->count > 1) {
        report_double_set(core, flag, oldest->set, checker->tokens[aic_counter_at(counter, 1)].set,
                          NULL);
    } else if (draft_left_over(checker, &draft, counter)) {
        say_flag(&draft, flag);
        finish_left_over(checker, &draft);
    }
}

void aic_check_flags_left(aic_checked_core *core) {
    for (aic_pipe from = 0; from < AIC_PIPE_COUNT && core->order.core->sync.flags_set; from++)
        for (aic_pipe to = 0; to < AIC_PIPE_COUNT; to++)
            for (unsigned id = 0; id < AIC_FLAG_IDS; id++)
                check_flag_left(core, (aic_flag){from, to, id});
}

void aic_check_cross_flags_left(aic_checked_core *core) {
    for (unsigned index = 0; index < AIC_CROSS_COUNTERS; index++) {
        const aic_counter *counter = &core->order.core->sync.received[index];
        aic_draft draft;
        if (counter->count && draft_left_over(core->checker, &draft, counter)) {
            aic_draft_say(&draft, "cross-core flag %u of %s", index % AIC_CROSS_IDS,
                          core->order.core->name);
            finish_left_over(core->checker, &draft);
        }
    }
}
