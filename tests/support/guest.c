#include "tests/support/guest.h"

#include "tests/support/command.h"

#include <check.h>
#include <gelf.h>
#include <stdlib.h>
#include <string.h>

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
