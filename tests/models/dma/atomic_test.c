#include "isa/numbers/numbers.h"
#include "tests/models/dma/reference.h"

#include <math.h>

#define ELEMENTS 1003

static const aic_type types[] = {
    [AIC_ATOMIC_F32] = AIC_F32, [AIC_ATOMIC_F16] = AIC_F16, [AIC_ATOMIC_I16] = AIC_I16,
    [AIC_ATOMIC_I32] = AIC_I32, [AIC_ATOMIC_I8] = AIC_I8,   [AIC_ATOMIC_BF16] = AIC_BF16};

static uint64_t combine(aic_type type, aic_atomic_op operation, uint64_t old, uint64_t update) {
    double a = aic_decode(type, old);
    double b = aic_decode(type, update);
    if (aic_is_integer(type) && operation == AIC_ATOMIC_ADD)
        return old + update;
    double result = a + b;
    if (operation != AIC_ATOMIC_ADD && !isnan(a) && !isnan(b))
        result = (operation == AIC_ATOMIC_MAX ? a > b : a < b) ? a : b;
    return aic_encode(type, result, AIC_ROUND_RINT, AIC_OVERFLOW);
}

static aic_op store_of(uint32_t bytes) {
    return RIG_OP(copy_ub_to_gm_bytes, byte_copy, AIC_NONE, AIC_NONE, .gm = RIG_GM, .bytes = bytes,
                  .count = 1);
}

static void set_atomic(rig *rig, uint64_t type, uint64_t operation) {
    rig->sprs[AIC_SPR_CTRL] = type << AIC_CTRL_ATOMIC_TYPE_SHIFT | operation
                                                                       << AIC_CTRL_ATOMIC_OP_SHIFT;
}

START_TEST(stores_add_and_keep_extremes_in_every_type) {
    for (aic_atomic_type kind = AIC_ATOMIC_F32; kind <= AIC_ATOMIC_BF16; kind++) {
        for (aic_atomic_op operation = AIC_ATOMIC_ADD; operation <= AIC_ATOMIC_MIN; operation++) {
            rig *rig = rig_create("910b1", kind * 3 + operation);
            unsigned bits = aic_type_bits(types[kind]);
            reference *wanted = reference_start(rig, AIC_GM);
            for (size_t i = 0; i < ELEMENTS; i++)
                aic_set_element(wanted->expected, i, bits,
                                combine(types[kind], operation,
                                        aic_get_element(wanted->expected, i, bits),
                                        aic_get_element(bytes_of(rig, AIC_UB), i, bits)));
            set_atomic(rig, kind, operation);
            reference_check(wanted, store_of(ELEMENTS * bits / 8));
            ck_assert_int_eq(rig->footprint.accesses[1].mode, AIC_ATOMIC);
            rig_free(rig);
        }
    }
}
END_TEST

START_TEST(bad_atomic_stores_are_refused) {
    rig *rig = rig_create("910b1", 1);
    set_atomic(rig, AIC_ATOMIC_F32, AIC_ATOMIC_ADD);
    must_reject(rig, store_of(6), AIC_KIND_ALIGNMENT, "6 bytes");
    set_atomic(rig, 7, AIC_ATOMIC_ADD);
    must_reject(rig, store_of(8), AIC_KIND_ILLEGAL, "unknown atomic mode");
    rig_free(rig);
}
END_TEST

TEST_SUITE("dma_atomic", stores_add_and_keep_extremes_in_every_type, bad_atomic_stores_are_refused)
