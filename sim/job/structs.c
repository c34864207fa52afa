#include "sim/job/structs.h"

#include "sim/util/error.h"

bool aic_make_struct(aic_job_run *run, const aic_job_arg *arg, aicsim_argument *out) {
    (void)arg, (void)out;
    return aic_fail(&run->error, "struct arguments are not supported");
}
