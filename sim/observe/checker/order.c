#include "sim/observe/checker/order.h"

#include "models/pages.h"

#include <stdlib.h>

static size_t briefing_count(const aic_core *core) {
    return AIC_PIPE_COUNT * (core->lanes[AIC_PIPE_MTE2].slot_mask + 1);
}

/* The views and briefings share a mapping, since most kernels touch little of either. */
static size_t mapped_bytes(const aic_core *core) {
    return briefing_count(core) * sizeof(aic_briefing) +
           sizeof(aic_clock) * AIC_KEPT_VIEWS * core->machine->core_count;
}

bool aic_order_init(aic_order *order, aic_core *core) {
    *order = (aic_order){.core = core, .briefings = aic_pages_map(mapped_bytes(core))};
    if (!order->briefings)
        return false;
    aic_clock *clocks = (aic_clock *)(order->briefings + briefing_count(core));
    for (size_t i = 0; i < AIC_KEPT_VIEWS; i++)
        order->views[i].clocks = clocks + i * core->machine->core_count;
    return true;
}

void aic_order_release(aic_order *order) {
    if (order->briefings)
        aic_pages_unmap(order->briefings, mapped_bytes(order->core));
}

bool aic_view_init(aic_view *view, const aicsim *machine) {
    *view = (aic_view){.clocks = malloc(machine->core_count * sizeof(aic_clock))};
    return view->clocks != NULL;
}

static void add_clock(aic_view *view, uint32_t seat, const aic_clock *clock) {
    if (view->first == view->end)
        view->first = view->end = seat;
    while (view->first > seat)
        view->clocks[--view->first] = (aic_clock){0};
    while (view->end <= seat)
        view->clocks[view->end++] = (aic_clock){0};
    aic_clock_merge(&view->clocks[seat], clock);
}

static void add_view(aic_view *view, const aic_view *other) {
    for (uint32_t seat = other->first; seat < other->end; seat++)
        add_clock(view, seat, &other->clocks[seat]);
}

void aic_view_add(aic_view *view, const aic_order *order, const aic_clock *clock) {
    add_view(view, aic_view_of(order, clock));
    add_clock(view, order->seat, clock);
}

void aic_learn_view(aic_order *order, aic_clock *clock, const aic_view *view) {
    const aic_view *latest = &order->views[order->view_count % AIC_KEPT_VIEWS];
    aic_view *next = &order->views[++order->view_count % AIC_KEPT_VIEWS];
    next->first = latest->first;
    next->end = latest->end;
    memcpy(next->clocks + next->first, latest->clocks + latest->first,
           (latest->end - latest->first) * sizeof(aic_clock));
    add_view(next, view);
    if (order->seat >= view->first && order->seat < view->end)
        aic_clock_merge(clock, &view->clocks[order->seat]);
    clock->view = order->view_count;
}

static aic_briefing *briefing_of(const aic_order *order, aic_pipe pipe, uint64_t number) {
    uint64_t mask = order->core->lanes[pipe].slot_mask;
    return &order->briefings[pipe * (mask + 1) + (number & mask)];
}

void aic_take_briefing(aic_order *order, aic_pipe pipe) {
    aic_briefing *briefing = briefing_of(order, pipe, order->core->lanes[pipe].started);
    if (briefing->is_pending)
        aic_clock_merge(&order->clocks[pipe], &briefing->clock);
    briefing->is_pending = false;
}

void aic_brief_pipes(aic_order *order) {
    const aic_core *core = order->core;
    for (aic_pipe pipe = AIC_PIPE_S + 1; pipe < AIC_PIPE_COUNT; pipe++) {
        const aic_lane *lane = &core->lanes[pipe];
        if (!aic_core_has(core, pipe))
            continue;
        if (lane->started == lane->issued) {
            aic_clock_merge(&order->clocks[pipe], &order->clocks[AIC_PIPE_S]);
            continue;
        }
        aic_briefing *briefing = briefing_of(order, pipe, lane->issued);
        briefing->clock = order->clocks[AIC_PIPE_S];
        briefing->is_pending = true;
        order->briefed[pipe] = lane->issued + 1;
    }
}

void aic_order_begin_launch(aic_order *order, uint32_t seat) {
    order->seat = seat;
    order->has_signalled = false;
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; order->briefed[pipe++] = 0)
        for (uint64_t i = 0; order->briefed[pipe] && i <= order->core->lanes[pipe].slot_mask; i++)
            briefing_of(order, pipe, i)->is_pending = false;
    order->view_count = 0;
    order->views[0].first = order->views[0].end = 0;
    memset(order->clocks, 0, sizeof order->clocks);
}

void aic_order_begin_block(aic_order *order, aic_view *scratch) {
    const aic_core *core = order->core;
    const aic_group *group = core->group;
    aic_clock *clock = &order->clocks[AIC_PIPE_S];
    scratch->first = scratch->end = 0;
    for (uint32_t i = 0; i < group->core_count; i++) {
        aic_clock finished = {0};
        for (aic_agent agent = 0; agent < AIC_AGENT_COUNT; agent++)
            finished.done[agent] = group->cores[i]->sequence;
        add_clock(scratch, group->index * group->core_count + i, &finished);
    }
    aic_learn_view(order, clock, scratch);
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++) {
        order->clocks[pipe] = *clock;
        order->published[pipe] = core->sequence;
    }
    order->published[AIC_STORE_AGENT] = core->sequence;
}
