#include "tests/support/guest.h"

#include "sim/util/files.h"

#include <check.h>
#include <gelf.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_OUTPUT_BYTES (1 << 30)

static char *read_and_close(int file, size_t *bytes) {
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", file);
    char *contents = aic_read_file(path, MAX_OUTPUT_BYTES, bytes, NULL);
    ck_assert_ptr_nonnull(contents);
    close(file);
    return contents;
}

char *test_command(const char *const *arguments, const void *input, size_t input_bytes,
                   size_t *output_bytes) {
    int in = memfd_create("input", 0);
    int out = memfd_create("output", 0);
    ck_assert_int_eq(pwrite(in, input, input_bytes, 0), input_bytes);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, in, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, out, STDOUT_FILENO);
    pid_t child;
    int failure = posix_spawnp(&child, arguments[0], &actions, NULL, (char **)arguments, environ);
    ck_assert_msg(!failure, "cannot run %s: %s", arguments[0], strerror(failure));
    posix_spawn_file_actions_destroy(&actions);

    int status;
    waitpid(child, &status, 0);
    ck_assert_msg(status == 0, "%s ended with status 0x%x", arguments[0], status);
    close(in);
    return read_and_close(out, output_bytes);
}

static const aic_hart_port no_port;

guest *guest_from_words(const uint32_t *words, size_t count, size_t memory_bytes) {
    guest *made = calloc(1, sizeof *made);
    made->code = words;
    made->code_words = count;
    made->program = aic_program_decode(words, count);
    made->hart = (aic_hart){
        .tick_limit = UINT64_MAX,
        .ticks_per_instruction = 1,
        .memory = calloc(1, memory_bytes),
        .memory_bytes = memory_bytes,
        .v = calloc(32, AIC_VREG_BYTES),
        .port = &no_port,
        .program = made->program,
        .calls = aic_calls_create(),
    };
    aic_hart_enter(&made->hart, AIC_CODE_BASE, AIC_ROOT_CONTEXT, AIC_PRIVATE_BASE + memory_bytes);
    return made;
}

static GElf_Shdr code_section(char *file, size_t bytes) {
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory(file, bytes);
    GElf_Shdr header = {0};
    for (Elf_Scn *section = NULL; header.sh_addr != AIC_CODE_BASE;) {
        section = elf_nextscn(elf, section);
        ck_assert_ptr_nonnull(gelf_getshdr(section, &header));
    }
    elf_end(elf);
    return header;
}

guest *guest_build(const char *language, const char *option, const char *source) {
    static const char linker[] = "--ld-path=" KERNEL_LLD;
    const char *const command[] = {KERNEL_CLANG,
                                   "--target=riscv64-unknown-elf",
                                   "-march=rv64imfd_zfh_zfbfmin_zba_zbb_zbs_zicond_zve32x",
                                   "-mabi=lp64",
                                   "-nostdlib",
                                   linker,
                                   "-Wl,-Ttext=0x10000000,-e,0x10000000",
                                   option,
                                   "-x",
                                   language,
                                   "-",
                                   "-o",
                                   "-",
                                   NULL};
    size_t bytes;
    char *elf = test_command(command, source, strlen(source), &bytes);
    GElf_Shdr code = code_section(elf, bytes);
    guest *made = guest_from_words((const uint32_t *)(elf + code.sh_offset), code.sh_size / 4,
                                   GUEST_MEMORY_BYTES);
    made->elf = elf;
    made->elf_bytes = bytes;
    return made;
}

guest *guest_assemble(const char *source) {
    return guest_build("assembler", "-mno-relax", source);
}

void guest_free(guest *guest) {
    aic_calls_free(guest->hart.calls);
    aic_program_free(guest->program);
    free(guest->hart.memory);
    free(guest->hart.v);
    free(guest->elf);
    free(guest);
}
