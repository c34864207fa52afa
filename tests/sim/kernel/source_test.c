/* Source lines and listings of programs that stock clang built. */
#include "sim/engine/kernel/kernel.h"
#include "sim/engine/kernel/source.h"
#include "tests/support/guest.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>

/* The user's code calls a library function, each through an inlined one. */
static const char program[] =
    "#line 1 \"<aicsim>/sdk/include/library.h\"\n"
    "namespace library { void checked(); }\n"
    "#line 10 \"/project/kernel.cpp\"\n"
    "[[gnu::always_inline]] inline void process() {\n"
    "    library::checked();\n"
    "}\n"
    "extern \"C\" void kernel() {\n"
    "    { volatile int in_a_block = 1; process(); }\n"
    "}\n"
    "#line 20 \"<aicsim>/sdk/include/library.h\"\n"
    "namespace library {\n"
    "[[gnu::always_inline]] inline void fail() { asm volatile(\"ebreak\"); }\n"
    "void checked() { fail(); }\n"
    "}\n";

static guest *run_to_trap(const char *option) {
    guest *g = guest_build("c++", option, program);
    ck_assert_int_eq(aic_hart_run(&g->hart), AIC_HART_TRAPPED);
    return g;
}

static void expect_frame(aic_frame frame, const char *function, const char *file, unsigned line) {
    ck_assert_str_eq(frame.function, function);
    ck_assert_ptr_nonnull(strstr(frame.file, file));
    ck_assert_uint_eq(frame.line, line);
    ck_assert(frame.is_library == (strcmp(file, "library.h") == 0));
}

static void expect_whole_chain(const char *option) {
    guest *g = run_to_trap(option);
    aic_source *source = aic_source_open(g->elf, g->elf_bytes);
    aic_site site = aic_hart_site(&g->hart);
    aic_frame frames[AIC_MAX_FRAMES];
    ck_assert_uint_eq(aic_source_frames(source, g->hart.calls, site, frames), 4);
    expect_frame(frames[0], "fail", "library.h", 21);
    expect_frame(frames[1], "checked", "library.h", 22);
    expect_frame(frames[2], "process", "kernel.cpp", 11);
    expect_frame(frames[3], "kernel", "kernel.cpp", 14);
    expect_frame(aic_source_user_frame(source, g->hart.calls, site), "process", "kernel.cpp", 11);

    site.context = AIC_ROOT_CONTEXT;
    ck_assert_ptr_null(aic_source_user_frame(source, NULL, site).file);
    aic_source_close(source);
    guest_free(g);
}

START_TEST(chains_have_real_and_inlined_calls) {
    expect_whole_chain("-gdwarf-5");
    expect_whole_chain("-gdwarf-4");
}
END_TEST

START_TEST(symbols_stand_in_for_debug_information) {
    guest *g = run_to_trap("-g0");
    aic_source *source = aic_source_open(g->elf, g->elf_bytes);
    aic_frame frames[AIC_MAX_FRAMES];
    ck_assert_uint_eq(aic_source_frames(source, g->hart.calls, aic_hart_site(&g->hart), frames), 2);
    ck_assert_ptr_null(frames[1].file);
    ck_assert_str_eq(frames[1].function, "kernel");
    aic_source_frames(source, NULL, (aic_site){0, AIC_ROOT_CONTEXT}, frames);
    ck_assert_ptr_null(frames[0].function);
    aic_source_close(source);
    guest_free(g);
}
END_TEST

START_TEST(damaged_files_still_give_each_real_call_a_frame) {
    guest *g = run_to_trap("-g");
    uint64_t seed = 1;
    for (int trial = 0; trial < 2000; trial++) {
        char *byte = g->elf + g->elf_bytes - 1 - test_random(&seed) % (g->elf_bytes - 4096);
        char original = *byte;
        *byte = (char)test_random(&seed);
        aic_source *source = aic_source_open(g->elf, g->elf_bytes);
        aic_frame frames[AIC_MAX_FRAMES];
        ck_assert(aic_source_frames(source, g->hart.calls, aic_hart_site(&g->hart), frames) >= 2);
        aic_source_close(source);
        *byte = original;
    }
    guest_free(g);
}
END_TEST

START_TEST(listings_have_symbols_and_lines) {
    guest *g = guest_build("c++", "-g", program);
    aic_image image = {.code = g->code,
                       .code_words = g->code_words,
                       .source = aic_source_open(g->elf, g->elf_bytes)};
    char *listing = aicsim_kernel_disassemble(&(aicsim_kernel){.images[AIC_IMAGE_VECTOR] = &image});
    const char *const in_order[] = {"Code for vector cores\n",
                                    "\nkernel:\n",
                                    "kernel.cpp:13\n  10000000  addi sp, sp, -",
                                    "kernel.cpp:11\n",
                                    " <checked>\n",
                                    "library.h:22\n",
                                    "  ebreak\n"};
    const char *rest = listing;
    for (size_t i = 0; i < sizeof in_order / sizeof *in_order; i++) {
        rest = strstr(rest, in_order[i]);
        ck_assert_msg(rest, "no \"%s\" in\n%s", in_order[i], listing);
    }
    free(listing);
    aic_source_close(image.source);
    guest_free(g);
}
END_TEST

TEST_SUITE("source", chains_have_real_and_inlined_calls, symbols_stand_in_for_debug_information,
           damaged_files_still_give_each_real_call_a_frame, listings_have_symbols_and_lines)
