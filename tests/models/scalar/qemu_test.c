/* The interpreter against qemu-riscv64, on the same random programs. */
#include "isa/riscv/print.h"
#include "tests/models/scalar/random_program.h"
#include "tests/support/command.h"
#include "tests/support/guest.h"
#include "tests/support/suite.h"

#include <elf.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define PROGRAMS 6
#define ROUNDS 400
#define PAGE_BYTES 4096

/* Linux code that ends at AIC_EXIT_ADDRESS and, from there, prints private memory and exits. */
static guest *assemble_ending(size_t memory_bytes) {
    char source[256];
    snprintf(source, sizeof source,
             "1: li a0, 1; li a1, %" PRIu64 "; li a2, %zu; li a7, 64; ecall\n"
             "li a0, 0; li a7, 93; ecall; j 1b",
             AIC_PRIVATE_BASE, memory_bytes);
    return guest_assemble(source);
}

/* A page of headers and ending, which lies just below the code; the code; then private memory. */
static uint8_t *make_executable(const random_program *program, size_t *bytes) {
    size_t code_end = PAGE_BYTES + 4 * program->word_count;
    size_t data_start = (code_end / PAGE_BYTES + 1) * PAGE_BYTES;
    struct {
        Elf64_Ehdr file;
        Elf64_Phdr segments[2];
    } headers = {
        {.e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
         .e_type = ET_EXEC,
         .e_machine = EM_RISCV,
         .e_version = EV_CURRENT,
         .e_entry = AIC_CODE_BASE,
         .e_phoff = sizeof(Elf64_Ehdr),
         .e_ehsize = sizeof(Elf64_Ehdr),
         .e_phentsize = sizeof(Elf64_Phdr),
         .e_phnum = 2},
        {{.p_type = PT_LOAD,
          .p_flags = PF_R | PF_X,
          .p_vaddr = AIC_CODE_BASE - PAGE_BYTES,
          .p_filesz = code_end,
          .p_memsz = code_end},
         {.p_type = PT_LOAD,
          .p_flags = PF_R | PF_W,
          .p_offset = data_start,
          .p_vaddr = AIC_PRIVATE_BASE,
          .p_filesz = program->memory_bytes,
          .p_memsz = program->memory_bytes}}};

    *bytes = data_start + program->memory_bytes;
    uint8_t *file = calloc(1, *bytes);
    guest *ending = assemble_ending(program->memory_bytes);
    memcpy(file, &headers, sizeof headers);
    memcpy(file + PAGE_BYTES - 4 * ending->code_words, ending->code, 4 * ending->code_words);
    memcpy(file + PAGE_BYTES, program->words, 4 * program->word_count);
    memcpy(file + data_start, program->memory, program->memory_bytes);
    guest_free(ending);
    return file;
}

static char *memory_after_qemu(const random_program *program) {
    /* Zfh is off by default in qemu 7, and later releases spell it in lower case. */
    size_t bytes;
    char *version =
        test_command((const char *[]){"qemu-riscv64", "--version", NULL}, "", 0, &bytes);
    const char *cpu = strstr(version, "version 7.") ? "rv64,Zfh=true" : "rv64,zfh=true";
    free(version);

    uint8_t *file = make_executable(program, &bytes);
    const char *const command[] = {"qemu-riscv64", "-cpu", cpu, "/dev/stdin", NULL};
    char *memory = test_command(command, file, bytes, &bytes);
    ck_assert_uint_eq(bytes, program->memory_bytes);
    free(file);
    return memory;
}

static void compare_logs(const random_program *program, const log_entry *ours,
                         const log_entry *theirs) {
    size_t count = (program->memory_bytes - program->log_offset) / sizeof *ours;
    for (size_t i = 0; i < count; i++) {
        if (ours[i].result == theirs[i].result && ours[i].fcsr == theirs[i].fcsr)
            continue;
        aic_print_instruction(stderr, &program->cases[i % program->case_count], 1, 0);
        fputc('\n', stderr);
        ck_abort_msg("round %zu: %" PRIx64 " with fcsr %" PRIx64 ", but qemu has %" PRIx64
                     " with %" PRIx64,
                     i / program->case_count, ours[i].result, ours[i].fcsr, theirs[i].result,
                     theirs[i].fcsr);
    }
}

START_TEST(random_programs_agree) {
    for (uint64_t seed = 1; seed <= PROGRAMS; seed++) {
        random_program *program = random_program_create(seed, ROUNDS);
        guest *ours = guest_from_words(program->words, program->word_count, program->memory_bytes);
        memcpy(ours->hart.memory, program->memory, program->memory_bytes);
        ck_assert_int_eq(aic_hart_run(&ours->hart), AIC_HART_EXITED);

        char *theirs = memory_after_qemu(program);
        compare_logs(program, (log_entry *)(ours->hart.memory + program->log_offset),
                     (log_entry *)(theirs + program->log_offset));
        ck_assert(memcmp(ours->hart.memory, theirs, program->log_offset) == 0);
        free(theirs);
        guest_free(ours);
        random_program_free(program);
    }
}
END_TEST

TEST_SUITE("qemu", random_programs_agree)
