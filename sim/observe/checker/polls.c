/* Order that passes through GM, from a write to another core's read that is waiting for it. */
#include "sim/observe/checker/state.h"

static const aic_use memory_writes[] = {AIC_USE_WRITE, AIC_USE_ATOMIC, AIC_USE_WRITE_BACK};

void aic_poll(aic_checked_core *core, const aic_event *event) {
    const aic_history *history = &aic_checked_gm(core->checker, event->record.range.start)->history;
    aic_view *news = &core->checker->scratch;
    news->first = news->end = 0;
    if (event->agent == AIC_PIPE_MTE2)
        core->polling.unseen = event->record;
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
                aic_publish(log->order, &writer, AIC_SCALAR_STORES, record->last);
            aic_view_add(news, log->order, &writer);
        }
    }
    if (news->first == news->end)
        return;
    aic_learn_view(event->order, event->clock, news);
    if (aic_agent_pipe(event->agent) == AIC_PIPE_S)
        aic_brief_pipes(event->order);
}

static bool is_polling_site(const aic_checker *checker, aic_site site) {
    for (uint32_t i = 0; i < checker->polling_site_count; i++)
        if (aic_same_site(checker->polling_sites[i], site))
            return true;
    return false;
}

/* It spins if it copies the same bytes again, and the scalar unit only looked at them between. */
bool aic_is_polling_copy(aic_checked_core *core, const aic_step *step) {
    aic_checker *checker = core->checker;
    aic_polling *polling = &core->polling;
    const aic_access *source = step->footprint->accesses;
    if (step->footprint->count < 2 || source->space != AIC_GM)
        return false;
    if (is_polling_site(checker, step->op->site))
        return true;
    const aic_range *destination = &source[1].range;
    bool spins = polling->last_copy && polling->was_looked_at &&
                 polling->destination.start == destination->start &&
                 aic_same_site(polling->site, step->op->site) &&
                 polling->source == source->range.start;
    polling->last_copy = step->op->sequence;
    polling->site = step->op->site;
    polling->source = source->range.start;
    polling->destination = (aic_span){destination->start, aic_range_end(destination), true};
    polling->was_looked_at = false;
    if (spins && checker->polling_site_count < AIC_POLLING_SITES)
        checker->polling_sites[checker->polling_site_count++] = step->op->site;
    return spins;
}

/* A copy reads as it completes, so it may have seen writes that started after it did. */
void aic_look_at_copies(aic_checked_core *core, uint64_t offset) {
    aic_polling *polling = &core->polling;
    aic_clock *clock = &core->order.clocks[AIC_PIPE_S];
    polling->was_looked_at |=
        offset >= polling->destination.start && offset < polling->destination.end;
    if (!polling->unseen.first || polling->unseen.first > clock->done[AIC_PIPE_MTE2])
        return;
    aic_poll(core, &(aic_event){.order = &core->order,
                                .clock = clock,
                                .agent = AIC_PIPE_S,
                                .record = polling->unseen});
    polling->unseen.first = 0;
}

bool aic_began_polling(const aic_checker *checker, const aic_event *read) {
    if (read->space != AIC_GM || read->use != AIC_USE_READ)
        return false;
    const aic_history *history = &aic_checked_gm(checker, read->record.range.start)->history;
    for (const aic_log *log = history->of_use[AIC_USE_POLL]; log; log = log->next_of_use)
        if (log->order == read->order && log->agent == read->agent &&
            aic_log_find(log, read->record.last, &read->record, NULL))
            return true;
    return false;
}
