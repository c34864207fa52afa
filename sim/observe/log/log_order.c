#include "sim/observe/log/log_order.h"

#include <stdlib.h>

#define FIRST_CAPACITY 256

bool aic_log_order_add(aic_log_order *order, aic_log_entry entry) {
    if (order->count == order->capacity) {
        size_t capacity = order->capacity ? 2 * order->capacity : FIRST_CAPACITY;
        aic_log_entry *entries = reallocarray(order->entries, capacity, sizeof *entries);
        if (!entries) {
            free(entry.text);
            return false;
        }
        order->entries = entries;
        order->capacity = capacity;
    }
    order->entries[order->count++] = entry;
    return true;
}

static int compare(const void *left, const void *right) {
    const aic_log_entry *a = left, *b = right;
    if (a->cycle != b->cycle)
        return a->cycle < b->cycle ? -1 : 1;
    if (a->core != b->core)
        return a->core < b->core ? -1 : 1;
    return (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

void aic_log_order_write_up_to(aic_log_order *order, FILE *out, const aic_log_entry *next) {
    if (order->count == 0)
        return;
    qsort(order->entries, order->count, sizeof *order->entries, compare);
    order->left_over = 0;
    for (size_t i = 0; i < order->count; i++) {
        aic_log_entry entry = order->entries[i];
        if (compare(&entry, next) < 0 || (entry.core == next->core && entry.pipe == next->pipe)) {
            fputs(entry.text, out);
            free(entry.text);
        } else {
            order->entries[order->left_over++] = entry;
        }
    }
    order->count = order->left_over;
}

void aic_log_order_write(aic_log_order *order, FILE *out, uint64_t cycle) {
    aic_log_order_write_up_to(order, out, &(aic_log_entry){.cycle = cycle, .pipe = AIC_PIPE_COUNT});
}

void aic_log_order_release(aic_log_order *order) {
    for (size_t i = 0; i < order->count; i++)
        free(order->entries[i].text);
    free(order->entries);
    *order = (aic_log_order){0};
}
