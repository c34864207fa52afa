/* The out-of-order engine that runs a vector function. Instructions are timed one by one, in
 * program order: each takes the first cycle at which its sources are ready, it is inside the
 * window, and a port is free. A calendar of the ports lets it slip in before older ones. */
#ifndef AIC_MODELS_REGISTER_TIMING_H
#define AIC_MODELS_REGISTER_TIMING_H

#include "isa/register_modes.h"
#include "isa/riscv/decode.h"
#include "models/chips/chip.h"

#define AIC_MAX_PORTS 4
#define AIC_MAX_WINDOW 256
#define AIC_CALENDAR_WORDS 32

/* Those that come in sets have AIC_MAX_PORTS numbers each. */
enum {
    AIC_ARITHMETIC_PORTS = 0,
    AIC_FUNCTION_UNITS = AIC_ARITHMETIC_PORTS + AIC_MAX_PORTS,
    AIC_UB_PORTS = AIC_FUNCTION_UNITS + AIC_MAX_PORTS,
    AIC_UB_BANKS = AIC_UB_PORTS + AIC_MAX_PORTS,
    AIC_RESOURCE_COUNT = AIC_UB_BANKS + AIC_MAX_PORTS
};

typedef enum {
    AIC_ISSUE_MASK,       /* takes no port */
    AIC_ISSUE_ARITHMETIC, /* holds an arithmetic port */
    AIC_ISSUE_FUNCTION,   /* passes a port, and holds the function unit behind it */
    AIC_ISSUE_LOAD,
    AIC_ISSUE_STORE,
    AIC_ISSUE_ROUTINE /* stands for many instructions, so nothing overlaps it */
} aic_issue_kind;

/* What an instruction asks of the engine. */
typedef struct {
    uint8_t kind;  /* aic_issue_kind */
    uint8_t ports; /* how many could take it */
    bool has_conflicts;
    uint32_t cycles;
    uint32_t latency; /* from the end of those cycles to the issue of a dependent */
} aic_demand;

/* An entry is free once its instruction and all older ones have issued. */
typedef struct {
    uint64_t freed[AIC_MAX_WINDOW];
    uint64_t count;
    uint64_t last_freed;
} aic_issue_window;

typedef struct {
    const aic_chip *chip;
    uint64_t dispatched; /* in fractions of a cycle */
    uint64_t dispatch_step;
    uint64_t finished;
    uint64_t stream_done[AIC_STREAM_COUNT];
    uint64_t stream_opens[AIC_STREAM_COUNT];
    aic_issue_window arithmetic;
    aic_issue_window memory;
    uint64_t words_opened; /* the calendar holds the last AIC_CALENDAR_WORDS of them */
    uint64_t calendar[AIC_CALENDAR_WORDS][AIC_RESOURCE_COUNT]; /* a bit for each busy cycle */
} aic_register_timing;

aic_demand aic_demand_of(const aic_chip *chip, const aic_npu_instruction *instruction);

void aic_timing_begin(aic_register_timing *timing, const aic_chip *chip);

/* These return the cycle at which the instruction issues. `ready` is that of its last source. */
uint64_t aic_time_arithmetic(aic_register_timing *timing, const aic_demand *demand, uint64_t ready);
uint64_t aic_time_access(aic_register_timing *timing, const aic_demand *demand, uint64_t ready,
                         uint32_t address);

/* The function's scalar unit works in order, so later instructions wait for it. */
void aic_time_scalar_access(aic_register_timing *timing, bool is_store);

void aic_time_loop(aic_register_timing *timing);

/* `earlier` and `later` have a bit for each aic_stream. */
void aic_time_barrier(aic_register_timing *timing, unsigned earlier, unsigned later);

/* The cycles for which accesses at these UB addresses, made together, keep the busiest bank. */
uint32_t aic_block_conflicts(const aic_chip *chip, const uint32_t *addresses, unsigned count);
uint32_t aic_element_conflicts(const aic_chip *chip, const uint32_t *addresses, unsigned count);

#endif
