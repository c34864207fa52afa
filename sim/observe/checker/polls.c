/* Order that passes through GM, from a write to another core's read that is waiting for it. */
#include "sim/observe/checker/state.h"

static const aic_use memory_writes[] = {AIC_USE_WRITE, AIC_USE_ATOMIC, AIC_USE_WRITE_BACK};

void aic_poll(aic_checked_core *core, const aic_event *event) {
    const aic_usage *usage = aic_usage_at(core->launch, event->record.range.start);
    if (!usage)
        return;
    const aic_history *history = &usage->history;
    aic_view *news = &core->checker->scratch;
    news->first = news->end = 0;
    if (event->agent == AIC_PIPE_MTE2)
        core->unseen_poll = event->record;
    for (size_t i = 0; i < sizeof memory_writes / sizeof *memory_writes; i++) {
        for (const aic_log *log = history->of_use[memory_writes[i]]; log; log = log->next_of_use) {
            uint64_t known = aic_known(event->order, event->clock, log->order, log->agent);
            const aic_record *record =
                log->order == event->order ? NULL : aic_log_find(log, known, &event->record, NULL);
            if (!record)
                continue;
            aic_clock writer = log->clocks[record - log->records];
            aic_publish(log->order, &writer, log->agent, record->last);
            if (aic_agent_pipe(log->agent) == AIC_PIPE_S)
                aic_publish(log->order, &writer, AIC_STORE_AGENT, record->last);
            aic_view_add(news, log->order, &writer);
        }
    }
    if (news->first == news->end)
        return;
    aic_learn_view(event->order, event->clock, news);
    if (aic_agent_pipe(event->agent) == AIC_PIPE_S)
        aic_brief_pipes(event->order);
}

bool aic_is_poll(const aic_checked_core *core, aic_site site) {
    const aic_checked_launch *launch = core->launch;
    for (uint32_t i = 0; i < launch->poll_count; i++)
        if (aic_same_place(launch->polls[i], (aic_code_place){site, core->order.core->kind}))
            return true;
    return false;
}

/* A copy reads as it completes, so it may have seen writes that started after it did. */
void aic_look_at_poll(aic_checked_core *core) {
    aic_clock *clock = &core->order.clocks[AIC_PIPE_S];
    if (core->unseen_poll.first > clock->done[AIC_PIPE_MTE2])
        return;
    aic_poll(core, &(aic_event){.order = &core->order,
                                .clock = clock,
                                .agent = AIC_PIPE_S,
                                .record = core->unseen_poll});
    core->unseen_poll.first = 0;
}
