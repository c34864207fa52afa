/* printf for kernels. The format is the guest's, so only conversions rebuilt here reach libc. */
#include "sim/engine/engine.h"

#include <stdio.h>
#include <stdlib.h>

#define MAX_DIGITS 3 /* of a width or a precision */

typedef struct {
    aic_core *core;
    const aic_message *message;
    unsigned used; /* arguments */
    FILE *out;
} formatter;

/* Text in private memory, or NULL if it is elsewhere or has no end. */
static const char *guest_string(const aic_core *core, uint64_t address) {
    uint64_t offset = address - AIC_PRIVATE_BASE;
    if (offset >= core->hart.memory_bytes)
        return NULL;
    const char *text = (const char *)core->hart.memory + offset;
    return memchr(text, '\0', core->hart.memory_bytes - offset) ? text : NULL;
}

static bool next_argument(formatter *state, uint64_t *value) {
    const aic_hart *hart = &state->core->hart;
    uint64_t offset = state->message->arguments - AIC_PRIVATE_BASE + state->used * sizeof *value;
    if (state->used++ >= state->message->count || offset > hart->memory_bytes - sizeof *value)
        return false;
    memcpy(value, hart->memory + offset, sizeof *value);
    return true;
}

static size_t up_to(const char *text, const char *letters, size_t most) {
    size_t length = strspn(text, letters);
    return length < most ? length : most;
}

/* `options` holds the flags, width and precision. */
static void convert(formatter *state, const char *options, bool is_long, char letter,
                    uint64_t value) {
    char format[32];
    bool is_integer = strchr("diuxXo", letter);
    snprintf(format, sizeof format, "%%%s%s%c", options, is_integer ? "ll" : "", letter);
    if (letter == 'd' || letter == 'i') {
        /* The caller widened the value by its real type, which is right where the format is not. */
        fprintf(state->out, format, (long long)value);
    } else if (is_integer) {
        bool is_negative_int = !is_long && (int64_t)value == (int32_t)value;
        fprintf(state->out, format,
                (unsigned long long)(is_negative_int ? (uint32_t)value : value));
    } else if (letter == 's') {
        const char *text = guest_string(state->core, value);
        fprintf(state->out, format, text ? text : "(not a string)");
    } else if (letter == 'c') {
        fprintf(state->out, format, (int)(uint8_t)value);
    } else if (letter == 'p') {
        fprintf(state->out, "0x%llx", (unsigned long long)value);
    } else {
        double real;
        memcpy(&real, &value, sizeof real);
        fprintf(state->out, format, real);
    }
}

/* Prints the conversion at `percent`, and returns what follows it. */
static const char *print_conversion(formatter *state, const char *percent) {
    const char *at = percent + 1;
    at += up_to(at, "-+ #0", 5);
    at += up_to(at, "0123456789", MAX_DIGITS);
    if (*at == '.')
        at += 1 + up_to(at + 1, "0123456789", MAX_DIGITS);
    char options[16];
    snprintf(options, sizeof options, "%.*s", (int)(at - percent - 1), percent + 1);
    bool is_long = strspn(at, "lzjt") > 0;
    at += up_to(at, "hlzjt", 2);
    uint64_t value;
    if (*at && strchr("diuxXoscpfFeEgGaA", *at) && next_argument(state, &value)) {
        convert(state, options, is_long, *at, value);
        return at + 1;
    }
    fputc('%', state->out);
    return percent + 1 + (percent[1] == '%');
}

char *aic_guest_text(aic_core *core, const aic_op *op) {
    char *text = NULL;
    size_t length;
    const char *format = guest_string(core, op->operands.message.text);
    formatter state = {core, &op->operands.message, 0,
                       format ? open_memstream(&text, &length) : NULL};
    if (!state.out) {
        aic_fault(core, op->site, AIC_KIND_BOUNDS,
                  "the text to print is not a string of the kernel's");
        return NULL;
    }
    while (*format) {
        if (*format == '%')
            format = print_conversion(&state, format);
        else
            fputc(*format++, state.out);
    }
    fclose(state.out);
    return text;
}
