/* Races between launches, copies and the host. */
#ifndef AIC_CHECKER_HOST_ORDER_H
#define AIC_CHECKER_HOST_ORDER_H

#include "sim/observe/checker/state.h"

typedef enum { AIC_HOST_READS, AIC_HOST_WRITES, AIC_HOST_FREES } aic_host_act;

/* Takes over the histories of a launch that has ended. */
void aic_visit_by_launch(aic_checked_launch *launch);
/* An access by the host itself, or by a copy in a stream. */
void aic_visit_by_host(aic_checker *checker, const aic_position *by, aic_range bytes,
                       aic_host_act act);
/* Forgets the visits to an allocation that nothing can race with any more, or with NULL all. */
void aic_drop_visits(aic_checker *checker, uint32_t index, const aic_position *host);

#endif
