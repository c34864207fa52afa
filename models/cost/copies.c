/* Copies to and from GM. A pipe has only so many requests and copies under way, so latency limits
 * its bandwidth. */
#include "models/cost/parts.h"
#include "models/memory/requests.h"

typedef struct {
    bool is_vector;
    double begin;
    double bytes;
    double in_port;         /* the bytes that could pass its port in the time that it holds it */
    aic_gm_service slowest; /* the latest of each figure, over its accesses */
} copy;

static double translate(const aic_footprint *footprint, const aic_timing_context *context) {
    double cycles = 0;
    for (uint32_t i = 0; i < footprint->count; i++) {
        const aic_access *access = &footprint->accesses[i];
        if (access->space == AIC_GM)
            cycles = aic_most(cycles, aic_translate(context->l2, &access->range, context->pages));
    }
    return cycles;
}

/* Each request holds the pipe's port for as long as a whole line would, except that the cube's
 * engine passes a short burst in the time of its bytes. */
static double bytes_in_port(const aic_chip *chip, const aic_range *range, double requests,
                            bool is_vector) {
    uint64_t unused = is_vector ? 0 : aic_padded(range->bytes, chip->l2_line) - range->bytes;
    return requests * (double)chip->l2_line - (double)(unused * aic_range_runs(range));
}

static void ask_for(const aic_access *access, const aic_timing_context *context, uint64_t start,
                    copy *self) {
    const aic_chip *chip = context->l2->chip;
    aic_pipe_history *history = context->history;
    /* A store that follows the unit flag is timed before it starts. It must join the shared queues
     * now, or all that come before its start would wait for it. */
    uint64_t now = *context->l2->clock;
    aic_gm_service service = aic_l2_access(context->l2, access, now, &history->company);
    service.served += (double)(start - now);
    double requests = aic_count_requests(chip, &access->range, self->is_vector);
    self->in_port += bytes_in_port(chip, &access->range, requests, self->is_vector);
    self->bytes += (double)aic_range_bytes(&access->range);
    /* The cube's engine keeps one place among the requests under way for all pieces of a line.
     * Where lines are short, those of one burst share a place. */
    requests = self->is_vector ? requests : service.lines;
    double places = aic_most(requests * (double)chip->l2_line / (double)chip->dma_request_bytes,
                             (double)aic_range_runs(&access->range));
    double windows =
        places / (self->is_vector ? chip->dma_vector_requests : chip->dma_cube_requests);
    history->window_end += windows * service.mean_latency;
    /* Requests for bytes that are on their way to another core stay under way too. */
    history->window_end +=
        aic_most(service.arrives - history->window_end, 0) * aic_least(windows, 1);
    self->slowest.latency = aic_most(self->slowest.latency, service.latency);
    self->slowest.served = aic_most(self->slowest.served, service.served);
    self->slowest.arrives = aic_most(self->slowest.arrives, service.arrives);
}

/* Returns when the bytes have passed the port of a pair of vector cores, which carries the loads
 * and the stores of both. */
static double pass_pair(const aic_timing_context *context, const copy *self) {
    double *free_at = &context->l2->pair_free_at[context->pair];
    return *free_at =
               aic_most(*free_at, self->begin) + self->bytes / context->l2->chip->dma_pair_bytes;
}

void aic_wait_for_gm(const aic_footprint *footprint, const aic_timing_context *context,
                     uint64_t start, aic_exact_time *time) {
    const aic_chip *chip = footprint->chip;
    aic_pipe_history *history = context->history;
    copy self = {.is_vector = aic_access_to(footprint, AIC_UB) != NULL};
    uint64_t copies = self.is_vector ? chip->dma_copies : chip->dma_cube_copies;
    uint64_t *oldest_end = &history->copy_ends[history->copies++ % copies];
    self.begin = aic_most((double)start, (double)*oldest_end);
    history->window_end = aic_most(history->window_end, self.begin);
    for (uint32_t i = 0; i < footprint->count; i++)
        if (footprint->accesses[i].space == AIC_GM)
            ask_for(&footprint->accesses[i], context, start, &self);

    double in_port = time->stretch * self.in_port / chip->costs[footprint->cost].per_cycle;
    double moving = aic_most(time->release - (double)start, in_port - history->carry);
    double sent = aic_most(self.begin + moving, self.is_vector ? pass_pair(context, &self) : 0);
    double latency = self.slowest.latency;
    double answered = aic_most(aic_most(sent + latency, history->window_end), self.slowest.served);
    answered += context->pages ? translate(footprint, context) : 0;
    time->release = answered - latency;
    /* Bytes cross the pipe's port in order, so a copy that hits cannot pass one that missed. */
    answered = history->answered = aic_most(answered, history->answered + moving);
    time->end = aic_most(answered, self.slowest.arrives) + chip->costs[footprint->cost].latency;
    *oldest_end = (uint64_t)time->end;
    for (uint32_t i = 0; i < footprint->count; i++)
        if (footprint->accesses[i].space == AIC_GM && footprint->accesses[i].mode == AIC_READ)
            aic_l2_read_ends(context->l2, &footprint->accesses[i], (uint64_t)answered);
}
