#include "models/register/timing.h"

#include <string.h>

#include "models/basics.h"

#define FRACTIONS 256
/* An instruction that takes longer than this stops dispatch instead of being booked. */
#define MAX_BOOKING 256

AIC_INLINE uint64_t later_of(uint64_t a, uint64_t b) {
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

AIC_INLINE void stall_dispatch(aic_register_timing *timing, uint64_t cycle) {
    timing->dispatched = later_of(timing->dispatched, cycle * FRACTIONS);
}

AIC_INLINE uint64_t dispatch(aic_register_timing *timing) {
    timing->dispatched += timing->dispatch_step;
    return timing->dispatched / FRACTIONS;
}

AIC_INLINE uint64_t enter_window(aic_register_timing *timing, const aic_issue_window *window,
                                 uint64_t entries) {
    if (window->count >= entries)
        stall_dispatch(timing, window->freed[(window->count - entries) % AIC_MAX_WINDOW]);
    return dispatch(timing);
}

AIC_INLINE void leave_window(aic_issue_window *window, uint64_t issue) {
    window->last_freed = later_of(window->last_freed, issue);
    window->freed[window->count++ % AIC_MAX_WINDOW] = window->last_freed;
}

static void open_calendar(aic_register_timing *timing, uint64_t word) {
    if (word >= timing->words_opened + AIC_CALENDAR_WORDS)
        timing->words_opened = word + 1 - AIC_CALENDAR_WORDS;
    while (timing->words_opened <= word)
        memset(timing->calendar[timing->words_opened++ % AIC_CALENDAR_WORDS], 0,
               sizeof *timing->calendar);
}

/* The calendar's words for the 64 cycles around `cycle`, which moves on if those are forgotten. */
AIC_INLINE uint64_t *calendar_at(aic_register_timing *timing, uint64_t *cycle) {
    if (*cycle / 64 >= timing->words_opened)
        open_calendar(timing, *cycle / 64);
    else if (*cycle / 64 + AIC_CALENDAR_WORDS < timing->words_opened)
        *cycle = (timing->words_opened - AIC_CALENDAR_WORDS) * 64;
    return timing->calendar[*cycle / 64 % AIC_CALENDAR_WORDS];
}

/* Takes a resource's first free cycles, and returns the one after them. They need not be adjacent:
 * the older instructions in between would have been pushed back by as much. */
AIC_INLINE uint64_t take(aic_register_timing *timing, int resource, uint64_t from,
                         uint32_t cycles) {
    for (;; from = (from | 63) + 1) {
        uint64_t *busy = calendar_at(timing, &from) + resource;
        for (uint64_t free = ~*busy & UINT64_MAX << from % 64; free; free &= free - 1) {
            *busy |= free & -free;
            if (--cycles == 0)
                return from / 64 * 64 + __builtin_ctzll(free) + 1;
        }
    }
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

/* Returns the cycle after the last that was booked. */
AIC_INLINE uint64_t book(aic_register_timing *timing, booking wanted, uint64_t from) {
    for (;; from = (from | 63) + 1) {
        uint64_t *words = calendar_at(timing, &from);
        uint64_t first = 0; /* the bit of the earliest cycle so far */
        int chosen = 0;
        /* Ties go to the last port, which leaves the first to those that can use no other. */
        for (int port = 0; port < wanted.ports; port++) {
            uint64_t busy = words[wanted.first_port + port];
            if (wanted.partner_cycles)
                busy |= words[wanted.partner + port * wanted.partner_step];
            uint64_t free = ~busy & UINT64_MAX << from % 64;
            bool is_better = (free & -free) - 1 <= first - 1;
            chosen = is_better ? port : chosen;
            first = is_better ? free & -free : first;
        }
        if (!first)
            continue;
        from = from / 64 * 64 + __builtin_ctzll(first);
        int partner = wanted.partner + chosen * wanted.partner_step;
        if (wanted.port_cycles == 1 && wanted.partner_cycles <= 1) {
            words[wanted.first_port + chosen] |= first;
            words[partner] |= wanted.partner_cycles ? first : 0;
            return from + 1;
        }
        uint64_t end = take(timing, wanted.first_port + chosen, from, wanted.port_cycles);
        return wanted.partner_cycles
                   ? later_of(end, take(timing, partner, from, wanted.partner_cycles))
                   : end;
    }
}

AIC_INLINE uint64_t finish(aic_register_timing *timing, const aic_demand *demand, uint64_t issue) {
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
    const aic_chip *chip = timing->chip;
    uint64_t from =
        later_of(ready, enter_window(timing, &timing->arithmetic, chip->register_window));
    booking plain = {AIC_ARITHMETIC_PORTS, demand->ports, .port_cycles = demand->cycles};
    booking with_unit = {AIC_ARITHMETIC_PORTS,
                         demand->ports,
                         chip->register_function_port_cycles,
                         AIC_FUNCTION_UNITS,
                         1,
                         demand->cycles};
    uint64_t end = demand->kind == AIC_ISSUE_FUNCTION ? book(timing, with_unit, from)
                                                      : book(timing, plain, from);
    uint64_t issue = end - demand->cycles;
    leave_window(&timing->arithmetic, issue);
    return finish(timing, demand, issue);
}

/* A whole register spans the groups, so it keeps one bank of each from all other accesses. */
static int bank_of(const aic_chip *chip, uint32_t address) {
    uint32_t banks = chip->ub_group_reads < AIC_MAX_PORTS ? chip->ub_group_reads : AIC_MAX_PORTS;
    return AIC_UB_BANKS + (int)(address / (uint32_t)chip->ub_bank_span % banks);
}

uint64_t aic_time_access(aic_register_timing *timing, const aic_demand *demand, uint64_t ready,
                         uint32_t address) {
    const aic_chip *chip = timing->chip;
    aic_stream stream = demand->kind == AIC_ISSUE_STORE ? AIC_VECTOR_STORES : AIC_VECTOR_LOADS;
    uint64_t issue = later_of(ready, timing->stream_opens[stream]);
    if (demand->cycles > MAX_BOOKING) {
        issue = run_alone(timing, issue, demand->cycles);
    } else {
        /* Stores, and loads whose parts collide, have only the last port. */
        bool is_last = stream == AIC_VECTOR_STORES || demand->has_conflicts;
        booking wanted = {.first_port =
                              AIC_UB_PORTS + (is_last ? (int)chip->register_ub_ports - 1 : 0),
                          .ports = demand->ports,
                          .port_cycles = demand->cycles,
                          .partner = bank_of(chip, address),
                          .partner_cycles = 1};
        issue = later_of(issue, enter_window(timing, &timing->memory, chip->register_ub_window));
        issue = book(timing, wanted, issue) - demand->cycles;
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

void aic_time_loop(aic_register_timing *timing) {
    timing->dispatched += (uint64_t)(timing->chip->register_loop_cycles * FRACTIONS);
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
