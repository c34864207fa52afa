/* Bare RISC-V programs, built by stock clang and run on a hart with no engine or loader. */
#ifndef TESTS_GUEST_H
#define TESTS_GUEST_H

#include "models/scalar/hart.h"

#define GUEST_MEMORY_BYTES 0x10000

typedef struct {
    char *elf; /* NULL if it was made from words */
    size_t elf_bytes;
    const uint32_t *code;
    size_t code_words;
    aic_program *program;
    aic_hart hart; /* about to run the first word, with the stack at the top of its memory */
} guest;

/* `language` is clang's name for it, such as "assembler" or "c++". `option` is one more of clang's.
 * The code must not need data of its own. */
guest *guest_build(const char *language, const char *option, const char *source);
guest *guest_assemble(const char *source);
guest *guest_from_words(const uint32_t *words, size_t count, size_t memory_bytes);
void guest_free(guest *guest);

#endif
