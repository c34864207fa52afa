#include "sim/observe/inspect/registers.h"

#include "isa/riscv/print.h"
#include "models/scalar/units.h"
#include "sim/engine/engine.h"

#include <ctype.h>
#include <string.h>

static bool is_among(unsigned number, unsigned first) {
    return number - first < AIC_REGISTERS_OF_A_KIND;
}

/* Of any but a vector register. */
static const char *listed_name(unsigned number) {
    static const char *const others[] = {[AIC_REGISTER_PC] = "pc",
                                         [AIC_REGISTER_FFLAGS] = "fflags",
                                         [AIC_REGISTER_FRM] = "frm",
                                         [AIC_REGISTER_FCSR] = "fcsr"};
    if (is_among(number, AIC_REGISTER_X0))
        return aic_integer_names[number];
    if (is_among(number, AIC_REGISTER_F0))
        return aic_float_names[number - AIC_REGISTER_F0];
    return number >= AIC_REGISTER_SPR0 ? aic_spr_names[number - AIC_REGISTER_SPR0] : others[number];
}

bool aic_register_name(unsigned number, char name[AIC_REGISTER_NAME_BYTES]) {
    if (is_among(number, AIC_REGISTER_V0))
        snprintf(name, AIC_REGISTER_NAME_BYTES, "v%u", number - AIC_REGISTER_V0);
    else if (number < AIC_REGISTER_COUNT && listed_name(number))
        snprintf(name, AIC_REGISTER_NAME_BYTES, "%s", listed_name(number));
    else
        return false;
    for (char *letter = name; *letter; letter++)
        *letter = (char)tolower(*letter);
    return true;
}

unsigned aic_register_bytes(unsigned number) {
    return is_among(number, AIC_REGISTER_V0) ? AIC_VREG_BYTES : sizeof(uint64_t);
}

static uint64_t scalar_value(const aic_core_view *view, unsigned number) {
    const aic_hart *hart = view->hart;
    if (is_among(number, AIC_REGISTER_X0))
        return hart->x[number];
    if (is_among(number, AIC_REGISTER_F0))
        return hart->f[number - AIC_REGISTER_F0];
    switch (number) {
    case AIC_REGISTER_PC:
        return hart->pc;
    case AIC_REGISTER_FFLAGS:
        return hart->fcsr & AIC_FFLAGS_MASK;
    case AIC_REGISTER_FRM:
        return hart->fcsr >> AIC_FRM_SHIFT;
    case AIC_REGISTER_FCSR:
        return hart->fcsr;
    default:
        return aic_spr_value(view->core, view->memory, number - AIC_REGISTER_SPR0);
    }
}

bool aic_read_register(const aic_core_view *view, unsigned number, uint8_t bytes[AIC_VREG_BYTES]) {
    if (!is_among(number, AIC_REGISTER_V0)) {
        uint64_t value = scalar_value(view, number);
        memcpy(bytes, &value, sizeof value);
        return true;
    }
    if (view->hart->v)
        memcpy(bytes, view->hart->v[number - AIC_REGISTER_V0], AIC_VREG_BYTES);
    return view->hart->v != NULL;
}
