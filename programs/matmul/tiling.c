/* Checks a matmul's types, and has the SDK's tiling function choose what the user has not. */
#include "programs/common/tiling.h"
#include "plan.h"
#include "sdk/tiling/matmul.h"

static double chip_number(void *tiling, const char *path) {
    const aic_setting *setting = aic_find_setting(((aic_tiling *)tiling)->chip, path);
    if (!setting)
        return 0;
    return __builtin_strncmp(path, "features.", 9) == 0 ? 1 : setting->real;
}

static aic_type sum_type(aic_tiling *tiling, aic_type input) {
    if (input == AIC_I8)
        return AIC_I32;
    return aic_chip_has(tiling, "features.f16_accumulator") ? AIC_F16 : AIC_F32;
}

static bool choose_types(aic_tiling *tiling, matmul_plan *plan) {
    plan->input = parameter(tiling, "dtype");
    plan->sum = sum_type(tiling, plan->input);
    plan->output = aic_choose_type(tiling, "out_dtype", plan->sum);
    plan->input_bytes = bytes_of(plan->input);
    plan->sum_bytes = bytes_of(plan->sum);
    plan->output_bytes = bytes_of(plan->output);
    if (!require_type(tiling, "cube", plan->input))
        return false;
    if (plan->output == plan->sum || plan->output == AIC_F16 ||
        (plan->output == AIC_BF16 && plan->sum == AIC_F32))
        return true;
    return aic_refuse(tiling, "this chip sums %s in %s, which it cannot write as %s",
                      aic_dtype_name(plan->input), aic_dtype_name(plan->sum),
                      aic_dtype_name(plan->output));
}

static void read_shapes(aic_tiling *tiling, matmul_plan *plan) {
    plan->m = parameter(tiling, "M");
    plan->n = parameter(tiling, "N");
    plan->k = parameter(tiling, "K");
    plan->batch = larger(parameter(tiling, "batch"), 1);
    plan->trans_b = parameter(tiling, "trans_b");
    plan->a_has_batch = aic_tensor_named(tiling, "a")->rank == 3;
    plan->b_has_batch = aic_tensor_named(tiling, "b")->rank == 3;
    /* Matrices of A that share B are just more rows. */
    if (plan->a_has_batch && !plan->b_has_batch && (uint64_t)plan->m * plan->batch <= INT32_MAX) {
        plan->m *= plan->batch;
        plan->batch = 1;
    }
}

/* Each choice is a parameter of the job, which fixes it if set and reports it if not. */
static bool choose_tiling(aic_tiling *tiling, matmul_plan *plan) {
    aic_matmul_problem problem = {plan->m,
                                  plan->n,
                                  plan->k,
                                  plan->batch,
                                  .input_bits = 8 * plan->input_bytes,
                                  .output_bits = 8 * plan->output_bytes,
                                  .trans_b = plan->trans_b};
    aic_matmul_chip chip = aic_matmul_read_chip(chip_number, tiling, problem.input_bits);
    aic_matmul_tiling *chosen = &plan->tiling;
#define READ(field) chosen->field = parameter(tiling, #field);
    AIC_MATMUL_CHOICES(READ)
    const char *fault = aic_matmul_tile(&chip, &problem, chosen);
    if (fault)
        return aic_refuse(tiling, "matmul cannot be tiled: %s", fault);
#define REPORT(field) aic_choose(tiling, #field, chosen->field);
    AIC_MATMUL_CHOICES(REPORT)
    return true;
}

__global__ void matmul_tiling(aic_tiling *tiling) {
    matmul_plan *plan = aic_tiling_data(tiling, sizeof *plan);
    read_shapes(tiling, plan);
    if (choose_types(tiling, plan) && choose_tiling(tiling, plan))
        tiling->blocks = plan->tiling.cores;
}
