/* Turns the dialect into what stock clang takes. dialect.h leaves the words that matter here
 * unexpanded. To add a rewrite, write a rule and give it a row in the table in rewrite.c. */
#ifndef AIC_DRIVER_REWRITE_H
#define AIC_DRIVER_REWRITE_H

#include "sdk/compiler/tokens.h"
#include "sim/public/aicsim_types.h"

/* A file is compiled once for each place where its code runs. A coupled core takes PASS_VECTOR. */
typedef enum { PASS_VECTOR, PASS_CUBE, PASS_HOST, PASS_COUNT } pass;
#define DEVICE_PASS_COUNT PASS_HOST

typedef struct {
    pass pass;
    bool is_c;
    bool has_separate_cores;
    bool has_vector_registers;
    aicsim_cores default_cores;
    const char *launch_headers; /* NULL for none */

    /* What the rules found. */
    bool mentions_block_variables;
    const char *outer_task_type; /* the last default outside any function; NULL for none */
    aicsim_cores outer_cores;    /* which that names */
    bool has_dropped_code;       /* of the user's */
    bool has_kernels;
    bool has_open_kernels;      /* that leave their cores to be inferred */
    bool is_needed[PASS_COUNT]; /* by some other kernel */
} rewriter;

void rewrite(rewriter *r, const token_list *list);

/* The rules. Each is called at its word, in the order of the source. */
void rewrite_kernel(rewriter *r, token *global);
void rewrite_device_function(rewriter *r, token *aicore);
void rewrite_default_task_type(rewriter *r, token *word);
void rewrite_buffer_qualifier(rewriter *r, token *qualifier);
void rewrite_vector_function(rewriter *r, token *qualifier);
void rewrite_vector_callee(rewriter *r, token *qualifier);
void rewrite_vector_scope(rewriter *r, token *word);
void rewrite_loop_address(rewriter *r, token *word);

#endif
