/* An operator's folder, for a caller that has its tensors in a machine of its own. */
#ifndef AICSIM_OPERATORS_H
#define AICSIM_OPERATORS_H

#include "aicsim_chip.h"
#include "aicsim_kernel.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The tensors of a list all have its name. */
typedef struct {
    const char *name;
    bool is_output;
    int type, format; /* by the numbers of ge::DataType and ge::Format */
    const int64_t *shape;
    size_t rank;
    const void *values; /* for host code to read, or NULL */
    size_t value_bytes;
} aicsim_operand;

typedef struct {
    const char *folder, *type;
    const aicsim_operand *operands;
    size_t operand_count;
    const char *const *attributes; /* the text of each, in order; NULL for its default */
} aicsim_operator_call;

/* The launch lacks its arguments: the inputs, the outputs, `computed_shapes` times 9 words if that
 * is not 0, the workspace and the tiling data. */
typedef struct {
    aicsim_launch_config launch;
    const void *tiling_data;
    size_t tiling_bytes;
    uint64_t workspace_bytes; /* after the library's 16 MiB */
    unsigned computed_shapes;
    const bool *starts_as_zeros; /* for each operand */
    bool has_nothing_to_do;
} aicsim_operator_launch;

/* Runs the host code, and compiles the kernel for what it chooses. Their messages go to the
 * standard error. Free the result only when no machine has a use for its kernel. */
aicsim_operator_launch *aicsim_operator_prepare(const aicsim_operator_call *call,
                                                const aicsim_chip *chip, aicsim_error *error);
void aicsim_operator_launch_free(aicsim_operator_launch *launch);

#ifdef __cplusplus
}
#endif

#endif
