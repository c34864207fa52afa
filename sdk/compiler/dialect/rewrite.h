/* Turns the dialect into what stock clang takes. qualifiers.h leaves the dialect's keywords
 * unexpanded, and each has a rule in the table in rewrite.c. A rule sees keywords and punctuation.
 * Where it needs a type or a value, it writes code that has clang decide, and where it needs to
 * know what a name stands for, clang's errors tell it: see facts.h. */
#ifndef AIC_DIALECT_REWRITE_H
#define AIC_DIALECT_REWRITE_H

#include "sdk/compiler/dialect/facts.h"
#include "sdk/compiler/dialect/syntax.h"
#include "sim/public/aicsim_types.h"

/* A file is compiled once for each place where its code runs. A coupled core takes PASS_VECTOR. */
typedef enum { PASS_VECTOR, PASS_CUBE, PASS_HOST, PASS_COUNT } pass;
#define DEVICE_PASS_COUNT PASS_HOST

typedef struct {
    pass pass;
    bool is_c;
    bool has_separate_cores;
    bool has_vector_registers;
    bool writes_launch_stubs;
    bool is_simt; /* kernels that name no cores are SIMT kernels */
    aicsim_cores default_cores;
    const file_facts *facts;

    /* What the rules found. */
    const char *outer_task_type; /* the last default outside any function; NULL for none */
    aicsim_cores outer_cores;    /* which that names */
    const token *vector_code_end, *vector_function_end;
    unsigned variable_count;
    aic_words launch_stubs; /* the names of their kernels */
    bool has_dropped_code;  /* of the user's */
    bool has_kernels;
    bool has_threads;           /* the user's code has functions for them */
    bool has_open_kernels;      /* that leave their cores to be inferred */
    bool is_needed[PASS_COUNT]; /* by some kernel */
} rewriter;

void rewrite(rewriter *r, const token_list *list);
void rewrite_range(rewriter *r, token *first, const token *end);

/* The rules. Each is called at its word, in the order of the source. */
void rewrite_kernel(rewriter *r, token *global);
void rewrite_device_function(rewriter *r, token *aicore);
void drop_launching_functions(rewriter *r, token *end);
void rewrite_default_task_type(rewriter *r, token *word);
void rewrite_static_member(rewriter *r, token *word);
void rewrite_assembly(rewriter *r, token *word);
void rewrite_gm_qualifier(rewriter *r, token *qualifier);
void rewrite_any_qualifier(rewriter *r, token *qualifier);
void rewrite_buffer_qualifier(rewriter *r, token *qualifier);
void rewrite_vector_function(rewriter *r, token *qualifier);
void rewrite_vector_callee(rewriter *r, token *qualifier);
void rewrite_vector_scope(rewriter *r, token *word);
void rewrite_loop_address(rewriter *r, token *word);
void rewrite_thread_function(rewriter *r, token *qualifier);
void rewrite_thread_bounds(rewriter *r, token *word);

/* Lets a function's body see the indices and functions of threads. */
void give_thread_names(rewriter *r, const function *f);
/* Returns the statements that the body of a SIMT kernel starts with. */
const char *begin_thread_kernel(rewriter *r, const function *kernel);
bool is_in_thread_code(const rewriter *r, token *t);

/* Gives an object room in a buffer. `space` is an aic_space, or NULL for that of its type. */
void place_object(const rewriter *r, token *name, const char *space);
/* `inside` is any token of its declaration that is in no brackets. */
void mark_device_variable(const rewriter *r, token *inside);
/* Has the values checked that the user's code gives to narrow parameters. */
void check_narrowing(const token_list *list);
/* Numbers the registers that the statements of a block declare. */
void number_registers(rewriter *r, token *body);

#endif
