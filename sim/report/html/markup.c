#include "sim/report/html/markup.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static bool is_xml_character(uint32_t code) {
    return code == '\t' || code == '\n' || (code >= ' ' && code < 0xd800) ||
           (code >= 0xe000 && code < 0xfffe) || (code >= 0x10000 && code < 0x110000);
}

/* The length of the character at `text`, or 0 if it is not UTF-8 or not allowed. */
static size_t character_length(const unsigned char *text) {
    static const uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    if (*text < 0x80)
        return is_xml_character(*text);
    size_t length = __builtin_clz(~((uint32_t)*text << 24));
    if (length < 2 || length > 4)
        return 0;
    uint32_t code = *text & 0x7f >> length;
    for (size_t i = 1; i < length; i++) {
        if (text[i] >> 6 != 2)
            return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    return code >= least_code[length] && is_xml_character(code) ? length : 0;
}

void aic_write_escaped(FILE *out, const char *text) {
    while (*text) {
        size_t length = character_length((const unsigned char *)text);
        if (!length)
            fputs("&#xfffd;", out);
        else if (strchr("<>&\"'", *text))
            fprintf(out, "&#%d;", *text);
        else
            fwrite(text, 1, length, out);
        text += length ? length : 1;
    }
}

void aic_write_element(FILE *out, const char *tag, const char *text) {
    fprintf(out, "<%s>", tag);
    aic_write_escaped(out, text);
    fprintf(out, "</%s>", tag);
}
