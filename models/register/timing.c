#include "models/register/timing.h"

#include <string.h>

#define FRACTIONS 256
/* The longest booking that the calendar takes. A longer one stops dispatch instead. */
#define MAX_BOOKING 32
#define NO_RESOURCE (-1)

#define INLINED static inline __attribute__((always_inline))

INLINED uint64_t later_of(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

void aic_timing_begin(aic_register_timing *timing, const aic_chip *chip) {
    timing->chip = chip;
    timing->dispatch_step = FRACTIONS / chip->register_dispatch_width;
    timing->dispatched = timing->finished = timing->words_opened = 0;
    timing->arithmetic.count = timing->arithmetic.last_freed = 0;
    timing->memory.count = timing->memory.last_freed = 0;
    memset(timing->stream_done, 0, sizeof timing->stream_done);
    memset(timing->stream_opens, 0, sizeof timing->stream_opens);
}

INLINED void stall_dispatch(aic_register_timing *timing, uint64_t cycle) {
    timing->dispatched = later_of(timing->dispatched, cycle * FRACTIONS);
}

INLINED uint64_t dispatch(aic_register_timing *timing) {
    timing->dispatched += timing->dispatch_step;
    return timing->dispatched / FRACTIONS;
}

INLINED uint64_t enter_window(aic_register_timing *timing, const aic_issue_window *window,
                              uint64_t entries) {
    if (window->count >= entries)
        stall_dispatch(timing, window->freed[(window->count - entries) % AIC_MAX_WINDOW]);
    return dispatch(timing);
}

INLINED void leave_window(aic_issue_window *window, uint64_t issue) {
    window->last_freed = later_of(window->last_freed, issue);
    window->freed[window->count++ % AIC_MAX_WINDOW] = window->last_freed;
}

/* Makes the calendar cover the 64 cycles from `cycle`, or from the earliest one it still holds. */
INLINED uint64_t open_calendar(aic_register_timing *timing, uint64_t cycle) {
    uint64_t needed = cycle / 64 + 3;
    if (needed > timing->words_opened + AIC_CALENDAR_WORDS)
        timing->words_opened = needed - AIC_CALENDAR_WORDS;
    while (timing->words_opened < needed)
        memset(timing->calendar[timing->words_opened++ % AIC_CALENDAR_WORDS], 0,
               sizeof *timing->calendar);
    bool is_forgotten = cycle / 64 + AIC_CALENDAR_WORDS < timing->words_opened;
    return is_forgotten ? (timing->words_opened - AIC_CALENDAR_WORDS) * 64 : cycle;
}

/* Bit i says whether the resource is free for `cycles` from `first` + i. */
INLINED uint64_t openings(const aic_register_timing *timing, int resource, uint64_t first,
                          uint32_t cycles) {
    uint64_t low = timing->calendar[first / 64 % AIC_CALENDAR_WORDS][resource];
    uint64_t high = timing->calendar[(first / 64 + 1) % AIC_CALENDAR_WORDS][resource];
    uint64_t free = ~(low >> first % 64 | high << 1 << (63 - first % 64));
    for (uint32_t i = 1; i < cycles; i++)
        free &= free >> 1;
    return free;
}

INLINED void book(aic_register_timing *timing, int resource, uint64_t first, uint32_t cycles) {
    uint64_t run = (UINT64_C(1) << cycles) - 1;
    timing->calendar[first / 64 % AIC_CALENDAR_WORDS][resource] |= run << first % 64;
    timing->calendar[(first / 64 + 1) % AIC_CALENDAR_WORDS][resource] |=
        run >> 1 >> (63 - first % 64);
}

/* One of `ports` ports, and with it perhaps a partner: the unit behind that port, or a bank. */
typedef struct {
    int first_port;
    int ports;
    uint32_t port_cycles;
    int partner;
    int partner_step;
    uint32_t partner_cycles;
} booking;

INLINED uint64_t book_earliest(aic_register_timing *timing, booking wanted, uint64_t from) {
    for (;; from += 64 - MAX_BOOKING) {
        from = open_calendar(timing, from);
        int best_port = 0;
        int best_wait = 64;
        /* Ties go to the last port, which leaves the first to those that can use no other. */
        for (int port = 0; port < wanted.ports; port++) {
            uint64_t free = openings(timing, wanted.first_port + port, from, wanted.port_cycles);
            if (wanted.partner != NO_RESOURCE)
                free &= openings(timing, wanted.partner + port * wanted.partner_step, from,
                                 wanted.partner_cycles);
            int wait = free ? __builtin_ctzll(free) : 64;
            best_port = wait <= best_wait ? port : best_port;
            best_wait = wait <= best_wait ? wait : best_wait;
        }
        if (best_wait == 64)
            continue;
        book(timing, wanted.first_port + best_port, from + best_wait, wanted.port_cycles);
        if (wanted.partner != NO_RESOURCE)
            book(timing, wanted.partner + best_port * wanted.partner_step, from + best_wait,
                 wanted.partner_cycles);
        return from + best_wait;
    }
}

INLINED uint64_t finish(aic_register_timing *timing, const aic_demand *demand, uint64_t issue) {
    timing->finished = later_of(timing->finished, issue + demand->cycles + demand->latency);
    return issue;
}

static uint64_t run_alone(aic_register_timing *timing, uint64_t ready, uint64_t cycles) {
    uint64_t issue = later_of(ready, dispatch(timing));
    stall_dispatch(timing, issue + cycles);
    return issue;
}

uint64_t aic_time_arithmetic(aic_register_timing *timing, const aic_demand *demand,
                             uint64_t ready) {
    if (demand->kind == AIC_ISSUE_MASK)
        return finish(timing, demand, later_of(ready, dispatch(timing)));
    if (demand->kind == AIC_ISSUE_ROUTINE || demand->cycles > MAX_BOOKING)
        return finish(timing, demand, run_alone(timing, ready, demand->cycles + demand->latency));
    uint64_t issue =
        later_of(ready, enter_window(timing, &timing->arithmetic, timing->chip->register_window));
    if (demand->kind == AIC_ISSUE_FUNCTION)
        issue = book_earliest(timing,
                              (booking){AIC_ARITHMETIC_PORTS, demand->ports, 1, AIC_FUNCTION_UNITS,
                                        1, demand->cycles},
                              issue);
    else
        issue = book_earliest(
            timing,
            (booking){AIC_ARITHMETIC_PORTS, demand->ports, demand->cycles, NO_RESOURCE, 0, 0},
            issue);
    leave_window(&timing->arithmetic, issue);
    return finish(timing, demand, issue);
}

/* A whole register spans the groups, so it keeps one bank of each from all other accesses. */
static int bank_of(const aic_chip *chip, uint32_t address) {
    return AIC_UB_BANKS + (int)(address / (uint32_t)chip->ub_bank_span % aic_banks_per_group(chip));
}

uint64_t aic_time_access(aic_register_timing *timing, const aic_demand *demand, uint64_t ready,
                         uint32_t address) {
    const aic_chip *chip = timing->chip;
    aic_stream stream = demand->kind == AIC_ISSUE_STORE ? AIC_VECTOR_STORES : AIC_VECTOR_LOADS;
    uint64_t issue = later_of(ready, timing->stream_opens[stream]);
    if (demand->cycles > MAX_BOOKING) {
        issue = run_alone(timing, issue, demand->cycles);
    } else {
        /* Stores share the last port with loads. */
        int first_port = stream == AIC_VECTOR_STORES ? (int)chip->register_ub_ports - 1 : 0;
        booking wanted = {AIC_UB_PORTS + first_port,
                          demand->ports,
                          demand->cycles,
                          bank_of(chip, address),
                          0,
                          demand->cycles};
        issue = later_of(issue, enter_window(timing, &timing->memory, chip->register_ub_window));
        issue = book_earliest(timing, wanted, issue);
        leave_window(&timing->memory, issue);
    }
    timing->stream_done[stream] =
        later_of(timing->stream_done[stream], issue + demand->cycles + demand->latency);
    return finish(timing, demand, issue);
}

void aic_time_scalar_access(aic_register_timing *timing, bool is_store) {
    aic_stream stream = is_store ? AIC_SCALAR_STORES : AIC_SCALAR_LOADS;
    uint64_t cycles = timing->chip->scalar_ub_cycles;
    uint64_t issue = run_alone(timing, timing->stream_opens[stream], is_store ? 1 : cycles);
    timing->stream_done[stream] = issue + cycles;
    timing->finished = later_of(timing->finished, issue + cycles);
}

void aic_time_barrier(aic_register_timing *timing, unsigned earlier, unsigned later) {
    uint64_t done = 0;
    for (aic_stream stream = 0; stream < AIC_STREAM_COUNT; stream++)
        if (earlier >> stream & 1)
            done = later_of(done, timing->stream_done[stream]);
    done += timing->chip->register_barrier_cycles;
    for (aic_stream stream = 0; stream < AIC_STREAM_COUNT; stream++)
        if (later >> stream & 1)
            timing->stream_opens[stream] = later_of(timing->stream_opens[stream], done);
}
