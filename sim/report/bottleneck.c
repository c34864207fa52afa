/* A quick guess at the resource that would gain most from being twice as fast. The profile measures
 * the same thing by experiment. */
#include "sim/engine/machine.h"
#include "sim/report/report.h"

/* The cube is saturated when it is busy for this share of the run. */
#define SATURATED 0.75
/* Memory holds up a copying pipe when it is busy for this share of the pipe's time. */
#define MEMORY_SATURATED 0.85
/* The share of a pipe's busy time that a higher rate would shorten. The rest is latency. */
#define RATE_IN_COPIES 0.5
#define RATE_IN_OTHERS 0.8

/* The pipes around a saturated cube are busy because they wait for it. */
static aic_pipe busiest_pipe(const aic_totals *totals) {
    if ((double)totals->busiest[AIC_PIPE_M] > SATURATED * (double)totals->cycles)
        return AIC_PIPE_M;
    aic_pipe busiest = AIC_PIPE_S;
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++)
        busiest = totals->busiest[pipe] > totals->busiest[busiest] ? pipe : busiest;
    return busiest;
}

const char *aic_bottleneck(const aicsim *machine) {
    const aic_totals *totals = &machine->totals;
    const aic_l2 *memory = &machine->l2;
    aic_pipe pipe = busiest_pipe(totals);
    double busy = (double)totals->busiest[pipe], hbm = memory->to_hbm.busy;
    double l2 = aic_most(memory->to_cores.busy, memory->from_cores.busy);
    bool reaches_gm = aic_pipe_is(pipe, AIC_REACHES_GM);
    bool is_memory = reaches_gm && aic_most(hbm, l2) > MEMORY_SATURATED * busy;
    double at_stake = busy * (is_memory ? 1 : reaches_gm ? RATE_IN_COPIES : RATE_IN_OTHERS);
    if (at_stake < (double)(totals->start_up + totals->dispatching))
        return "launch";
    return !is_memory ? aic_pipe_names[pipe] : hbm >= l2 ? "hbm" : "l2";
}
