/* A quick guess at the resource that would gain most from being twice as fast. The profile measures
 * the same thing by experiment. */
#include "sim/engine/machine.h"
#include "sim/report/report.h"

/* Busy for this share of a pipe's time, a resource that the pipe waits on is what holds it up. */
#define SATURATED 0.75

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
    if (busy < (double)totals->start_up)
        return "launch";
    if (aic_pipe_is(pipe, AIC_REACHES_GM) && aic_most(hbm, l2) > SATURATED * busy)
        return hbm >= l2 ? "hbm" : "l2";
    return aic_pipe_names[pipe];
}
