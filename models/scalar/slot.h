/* The inside of a decoded program, which only the interpreter sees. */
#ifndef AIC_MODELS_SLOT_H
#define AIC_MODELS_SLOT_H

#include "isa/riscv/decode.h"
#include "models/scalar/program.h"

#include <stdbool.h>

/* There is one for each word of code. */
typedef struct {
    aic_rv_instruction instruction; /* the immediate of an AIC_RV_NPU is its index in `npu` */
    uint8_t npu_words;
    uint8_t marks;   /* of a load or store */
    bool has_target; /* it is a branch or jal to a word of the program */
} aic_decoded_word;
_Static_assert(sizeof(aic_decoded_word) % 4 == 0, "an address is found by one division");

struct aic_program {
    size_t count;
    aic_decoded_word *slots; /* an illegal one follows the last */
    aic_npu_instruction *npu;
};

#endif
