/* The rows that qemu 7.2 lacks or gets wrong, against references written here. */
#include "tests/support/guest.h"
#include "tests/support/suite.h"

#include <stdio.h>
#include <string.h>

enum { A0 = 10, A1, A2, A3, A4 };
enum { INEXACT = 1, UNDERFLOW = 2, OVERFLOW = 4, INVALID = 16 };

static aic_hart_stop call(aic_hart *hart, uint64_t a0, uint64_t a1) {
    aic_hart_enter(hart, AIC_CODE_BASE, AIC_ROOT_CONTEXT, 0);
    hart->x[A0] = a0;
    hart->x[A1] = a1;
    return aic_hart_run(hart);
}

START_TEST(conditional_zero) {
    guest *g = guest_assemble("czero.eqz a2, a0, a1; czero.nez a3, a0, a1; ret");
    call(&g->hart, 7, 0);
    ck_assert(g->hart.x[A2] == 0 && g->hart.x[A3] == 7);
    call(&g->hart, 7, UINT64_C(1) << 40);
    ck_assert(g->hart.x[A2] == 7 && g->hart.x[A3] == 0);
    guest_free(g);
}
END_TEST

START_TEST(ctzw_ignores_the_upper_half) {
    guest *g = guest_assemble("ctzw a2, a0; ret");
    call(&g->hart, UINT64_C(1) << 40, 0);
    ck_assert_uint_eq(g->hart.x[A2], 32);
    guest_free(g);
}
END_TEST

/* A bfloat16 is the top half of a single, so rounding only has to add to the bottom half. */
static uint32_t rounding_increment(uint32_t single, aic_rv_rounding rounding, unsigned dropped) {
    uint32_t half = 1U << (dropped - 1);
    uint32_t all = 2 * half - 1;
    bool negative = single >> 31;
    const uint32_t increments[] = {half - 1 + (single >> dropped & 1), 0, negative ? all : 0,
                                   negative ? 0 : all, half};
    return increments[rounding];
}

static uint16_t to_bfloat(uint32_t single, aic_rv_rounding rounding, unsigned *flags) {
    uint32_t magnitude = single & 0x7fffffff;
    if (magnitude > 0x7f800000) {
        *flags = magnitude < 0x7fc00000 ? INVALID : 0;
        return 0x7fc0;
    }
    uint16_t rounded = (single + rounding_increment(single, rounding, 16)) >> 16;
    bool is_tiny = magnitude + rounding_increment(single, rounding, 15) < 0x00800000;
    bool is_infinite = (rounded & 0x7fff) == 0x7f80;
    *flags = single & 0xffff ? INEXACT | is_tiny * UNDERFLOW | is_infinite * OVERFLOW : 0;
    return rounded;
}

START_TEST(single_to_bfloat) {
    static const uint16_t bottoms[] = {0, 1, 0x7fff, 0x8000, 0x8001, 0xbfff, 0xc000, 0xffff};
    guest *g = guest_assemble("fsrm a1; fmv.w.x fa0, a0; fcvt.bf16.s fa0, fa0; frflags a1; ret");
    for (uint32_t i = 0; i < 8 << 16; i++) {
        uint32_t single = i / 8 << 16 | bottoms[i % 8];
        for (aic_rv_rounding rounding = 0; rounding < AIC_RV_ROUNDING_COUNT; rounding++) {
            unsigned flags;
            uint64_t boxed = UINT64_MAX << 16 | to_bfloat(single, rounding, &flags);
            call(&g->hart, single, rounding);
            if (g->hart.f[A0] != boxed || g->hart.x[A1] != flags)
                ck_abort_msg("0x%08x in rounding mode %d", single, rounding);
        }
    }
    guest_free(g);
}
END_TEST

START_TEST(bfloat_to_single) {
    guest *g = guest_assemble("fmv.h.x fa0, a0; fcvt.s.bf16 fa0, fa0; frflags a1; ret");
    for (uint32_t bits = 0; bits <= UINT16_MAX; bits++) {
        bool is_nan = (bits & 0x7fff) > 0x7f80;
        uint64_t boxed = UINT64_MAX << 32 | (is_nan ? 0x7fc00000 : bits << 16);
        call(&g->hart, bits, 0);
        if (g->hart.f[A0] != boxed || g->hart.x[A1] != (is_nan && !(bits & 0x40) ? INVALID : 0))
            ck_abort_msg("0x%04x", bits);
    }
    guest_free(g);
}
END_TEST

START_TEST(whole_registers_are_copied) {
    for (int count = 1; count <= 8; count *= 2) {
        char source[128];
        snprintf(source, sizeof source,
                 "vl%dr.v v8, (a0); vmv%dr.v v24, v8; vs%dr.v v24, (a1); ret", count, count, count);
        guest *g = guest_assemble(source);
        uint8_t *memory = g->hart.memory;
        size_t bytes = count * AIC_VREG_BYTES;
        for (size_t i = 0; i <= bytes; i++)
            memory[i] = 1 + i % 251;
        ck_assert_int_eq(call(&g->hart, AIC_PRIVATE_BASE, AIC_PRIVATE_BASE + 4096),
                         AIC_HART_EXITED);
        ck_assert_mem_eq(g->hart.v + 24, memory, bytes);
        ck_assert_mem_eq(memory + 4096, memory, bytes);
        ck_assert_uint_eq(memory[4096 + bytes], 0);

        uint64_t too_late = AIC_PRIVATE_BASE + GUEST_MEMORY_BYTES - bytes + 1;
        ck_assert_int_eq(call(&g->hart, too_late, AIC_PRIVATE_BASE), AIC_HART_ILLEGAL);
        ck_assert_int_eq(call(&g->hart, AIC_PRIVATE_BASE, too_late), AIC_HART_ILLEGAL);
        guest_free(g);
    }
}
END_TEST

START_TEST(fills_follow_the_vector_length) {
    guest *g = guest_assemble("csrr a2, vlenb\n"
                              "vsetvli a3, zero, e8, m1, ta, ma; vmv.v.i v1, -2\n"
                              "vsetvli a4, a0, e32, m2, ta, ma; vmv.v.x v2, a1\n"
                              "vsetivli zero, 3, e16, mf2, tu, ma; vmv.v.i v1, 5; ret");
    ck_assert_int_eq(call(&g->hart, 1000, 0x11223344), AIC_HART_EXITED);
    ck_assert(g->hart.x[A2] == 256 && g->hart.x[A3] == 256 && g->hart.x[A4] == 128);
    const uint16_t *halves = (const uint16_t *)(g->hart.v + 1);
    for (int i = 0; i < 128; i++)
        ck_assert_uint_eq(halves[i], i < 3 ? 5 : 0xfefe);
    const uint32_t *words = (const uint32_t *)(g->hart.v + 2);
    for (int i = 0; i < 192; i++)
        ck_assert_uint_eq(words[i], i < 128 ? 0x11223344 : 0);

    aic_hart scalar_unit = g->hart;
    scalar_unit.v = NULL;
    ck_assert_int_eq(call(&scalar_unit, 0, 0), AIC_HART_ILLEGAL);
    guest_free(g);
}
END_TEST

START_TEST(a_mask_selects_elements) {
    guest *g = guest_assemble("vsetvli zero, a0, e16, m1, tu, ma; vmsne.vi v0, v1, -1\n"
                              "vmerge.vvm v4, v2, v3, v0; vmv.v.v v5, v4; ret");
    int16_t(*v)[128] = (int16_t(*)[128])g->hart.v;
    for (int i = 0; i < 128; i++) {
        v[1][i] = i % 3 ? 0xff : -1;
        v[2][i] = 1000 + i;
        v[3][i] = 2000 + i;
    }
    ck_assert_int_eq(call(&g->hart, 100, 0), AIC_HART_EXITED);
    for (int i = 0; i < 128; i++)
        ck_assert_int_eq(v[5][i], i >= 100 ? 0 : (i % 3 ? 2000 : 1000) + i);
    guest_free(g);
}
END_TEST

START_TEST(groups_stay_in_the_register_file) {
    guest *g = guest_assemble("vsetvli a3, zero, e8, m8, ta, ma; vmv.v.i v31, 1; ret");
    ck_assert_int_eq(call(&g->hart, 0, 0), AIC_HART_ILLEGAL);
    ck_assert_uint_eq(g->hart.pc, AIC_CODE_BASE + 4);
    guest_free(g);
}
END_TEST

TEST_SUITE("extensions", conditional_zero, ctzw_ignores_the_upper_half, single_to_bfloat,
           bfloat_to_single, whole_registers_are_copied, fills_follow_the_vector_length,
           a_mask_selects_elements, groups_stay_in_the_register_file)
