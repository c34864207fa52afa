/* What a job asks for in one run, after its case and the command line have changed it. Code outside
 * this folder sees a job only in this form. Text and lists that the job leaves out are NULL or
 * empty, and "${}" in them is still to be expanded. */
#ifndef AIC_JOB_SPEC_SPEC_H
#define AIC_JOB_SPEC_SPEC_H

#include "sim/job/expr/expression.h"
#include "sim/job/spec/operator_spec.h"

#define AIC_JOB_FORMAT 1
#define AIC_MAX_PARAMETERS 256
#define AIC_MAX_JOB_ARGUMENTS 4096

typedef struct {
    const char *name;
    aic_formula formula;
} aic_named_formula;

typedef struct {
    aic_named_formula *items;
    size_t count;
} aic_named_formulas;

typedef struct {
    const char *name, *description;
    aic_formula given, usual; /* its value from a case or --set, and its default */
    aic_formula least, most;
    aic_formulas values;
    bool is_text;      /* its value is taken as it is written */
    bool takes_type;   /* though its default is a number, as an operator gives its types */
    aic_formulas tune; /* each a value or a range */
} aic_parameter_spec;

typedef enum {
    AIC_INPUT_NONE,
    AIC_INPUT_WANTED, /* the job leaves it to --in or a case */
    AIC_INPUT_FILE,
    AIC_INPUT_SUPPLIED, /* the caller has it in memory */
    AIC_INPUT_VALUES,
    AIC_INPUT_RANDOM,
    AIC_INPUT_SEQUENCE
} aic_input_kind;

typedef struct {
    aic_input_kind kind;
    bool is_from_caller; /* so the job may not leave it out */
    const char *path;
    size_t supplied;     /* which of the caller's it is */
    aic_formulas values; /* in C order; or the ends of a random range; or a start and any step */
    aic_shape nesting;   /* of those values */
    aic_formula seed, density;
} aic_input_spec;

typedef enum { AIC_FIXED_SIZE, AIC_OPTIONAL_SIZE, AIC_OTHER_SIZES } aic_dimension_kind;

/* "n", "batch?" or "cols...". */
typedef struct {
    aic_dimension_kind kind;
    aic_formula size;
} aic_dimension;

typedef struct {
    aic_formula dtype;
    bool has_shape;
    aic_dimension *dimensions;
    size_t rank;
} aic_layout_spec;

typedef struct {
    const char *path;
    bool is_recorded; /* "golden": true */
    const char *digest;
    aic_formula rtol, atol, max_differing, max_mean_error;
} aic_golden_spec;

/* A struct's field, or an element of an array in it. */
typedef struct aic_field_spec {
    const char *name;
    enum { AIC_FIELD_VALUE, AIC_FIELD_STRUCT, AIC_FIELD_ARRAY } kind;
    aic_formula value;
    struct aic_field_spec *parts;
    size_t part_count;
} aic_field_spec;

typedef enum {
    AIC_ARG_TENSOR,
    AIC_ARG_WORKSPACE,
    AIC_ARG_SCALAR,
    AIC_ARG_TILING,
    AIC_ARG_STRUCT,
    AIC_ARG_LIST,
    AIC_ARG_ALIAS
} aic_arg_kind;

typedef struct {
    const char *name, *description;
    aic_arg_kind kind;
    aic_formula when;
    bool is_output, is_passed, is_by_value, is_l2_resident;
    aic_layout_spec layout;
    const char *format; /* as an operator's host code is told, such as NCHW */
    aic_input_spec input;
    aic_golden_spec golden;
    aic_formula value; /* of a scalar, or the bytes of a workspace */
    const char *struct_name;
    aic_field_spec fields;
    size_t list_length; /* a list's tensors follow it */
    bool is_in_list;
    size_t original; /* the index of the argument that "same_as" names, or else its own */
} aic_arg_spec;

/* An argument of a step's job that is a tensor of ours, or a part of one in another shape. */
typedef struct {
    const char *name;
    size_t tensor; /* its index among our arguments */
    aic_layout_spec view;
    aic_formula offset; /* in elements */
} aic_share_spec;

typedef struct {
    const char *name, *job, *case_name;
    aic_formula when;
    aic_named_formulas parameters;
    aic_share_spec *shares;
    size_t share_count;
} aic_step_spec;

/* A number that the report derives from its own. */
typedef struct {
    const char *name;
    aic_formula value, when;
} aic_figure_spec;

typedef struct {
    aic_words sources;
    const char *entry;
    aicsim_cores cores;
    aic_formula blocks, tiling_key, threads_per_block, dynamic_ub;
    bool has_tiling;
    const char *tiling_function;
    aic_words tiling_sources;
    aic_words includes, flags;
    aic_named_formulas defines; /* a formula's text is only expanded */
    aic_operator_spec op;

    aic_parameter_spec *parameters;
    size_t parameter_count;
    aic_arg_spec *args;
    size_t arg_count;
    aic_step_spec *steps;
    size_t step_count;

    const char *chip;
    aic_named_formulas chip_settings; /* by path, in the order in which they apply */
    aic_formula cycle_budget, weight;
    aic_words suppressed;
    const char *model; /* the file that gave defaults to parameters */
    aic_figure_spec *figures;
    size_t figure_count;
    const char *note;
} aic_job_spec;

#endif
