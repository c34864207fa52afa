/* Puts the log's entries in the order in which their instructions complete. The engine tells of
 * them in another, since the scalar unit runs ahead and effects follow behind. */
#ifndef AIC_SIM_DEBUG_LOG_ORDER_H
#define AIC_SIM_DEBUG_LOG_ORDER_H

#include "isa/arch.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    uint64_t cycle;
    uint32_t core;
    uint64_t sequence;
    aic_pipe pipe;
    char *text;
} aic_log_entry;

typedef struct {
    aic_log_entry *entries;
    size_t count, capacity;
    size_t left_over; /* by the last writing */
} aic_log_order;

/* Takes over the text. False if the host is out of memory. */
bool aic_log_order_add(aic_log_order *order, aic_log_entry entry);

/* Whether so many have gathered that it pays to sort them. */
static inline bool aic_log_order_is_due(const aic_log_order *order) {
    return order->count > 2 * order->left_over;
}

/* Writes the entries from before `cycle`. */
void aic_log_order_write(aic_log_order *order, FILE *out, uint64_t cycle);
/* Writes those that are not after `next`, and all that its pipe has done before it. */
void aic_log_order_write_up_to(aic_log_order *order, FILE *out, const aic_log_entry *next);

void aic_log_order_release(aic_log_order *order);

#endif
