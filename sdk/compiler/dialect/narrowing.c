/* The parameters of Ascend C's calls have fields of 8 and 16 bits, and C++ cuts a wider value down
 * without a word. Each value that a kernel gives to one goes through aicsim::fitted, which checks
 * it at no cost in cycles. */
#include "sdk/compiler/dialect/rewrite.h"

static bool names_field(const token *t) {
    return IS_ANY(t, "blockCount", "blockLen", "srcStride", "dstStride", "srcGap", "dstGap",
                  "leftPadding", "rightPadding", "ndNum", "nValue", "dValue", "srcDValue",
                  "dstDValue", "srcNdMatrixStride", "dstNdMatrixStride", "dstNzC0Stride",
                  "dstNzNStride", "dstNzMatrixStride", "srcNStride", "dstDStride", "repeatTimes",
                  "startIndex", "nSize", "mSize", "dstBlkStride", "srcBlkStride", "src0BlkStride",
                  "src1BlkStride", "dstRepStride", "srcRepStride", "src0RepStride", "src1RepStride",
                  "src0RepeatStride", "src1RepeatStride", "dstRepeatSize", "srcRepeatSize");
}

static bool names_parameters(const token *t) {
    return IS_ANY(t, "DataCopyParams", "DataCopyExtParams", "DataCopyPadParams", "Nd2NzParams",
                  "Nz2NdParamsFull", "LoadData2DParams", "MmadParams", "FixpipeParamsV220",
                  "UnaryRepeatParams", "BinaryRepeatParams", "CopyRepeatParams", "BrcbRepeatParams",
                  "GatherMaskParams", "TransDataTo5HDParams");
}

static bool is_in_scalar_code(token *t) {
    function f = declaration_around(t);
    bool is_erased = t->edit && !*t->edit;
    return !is_erased && is_in_function(t) && !find_specifier(&f, "__simd_vf__") &&
           (find_specifier(&f, "__aicore__") || find_specifier(&f, "__global__"));
}

static void fit(const char *type, token *first, token *end) {
    if (first == end || is(first, "{"))
        return;
    insert_after(first - 1, format(" ::aicsim::fitted<%s>(", type));
    insert_before(end, ")");
}

static bool is_narrow(const token *t) {
    return IS_ANY(t, "uint8_t", "uint16_t");
}

/* Whether the tokens are one operand of a cast, such as `tiling->rows` or `(a * b)`. */
static bool is_operand(token *first, const token *end) {
    for (token *t = first; t < end; t = skip(t))
        if (t->kind == TOKEN_PUNCTUATION && !IS_ANY(t, "(", "[", ".", "->", "::"))
            return false;
    return true;
}

/* A cast that only quiets the compiler hides the same loss. Returns whether the value is one. */
static bool fit_inside_cast(token *first, token *end) {
    bool is_named = is(first, "static_cast") && is_narrow(first + 2) && is(first + 3, ">");
    token *type = is_named ? first + 2 : first + is(first, "("), *open = type + 1 + is_named;
    if (!is_narrow(type))
        return false;
    if (is(open, "(") && skip(open) == end)
        fit(spell(type, type + 1), open + 1, open->partner);
    else if (is(first, "(") && is(open, ")") && is_operand(open + 1, end))
        fit(spell(type, type + 1), open + 1, end);
    else
        return false;
    return true;
}

/* `type` is that of all the fields, or NULL if they differ. */
static void fit_list(token *open, const char *type) {
    for (token *first = open + 1, *end; first < open->partner; first = end + 1) {
        end = item_end(first);
        if (end > open->partner || (end < open->partner && !is(end, ",")))
            return;
        if (!fit_inside_cast(first, end) && type)
            fit(type, first, end);
    }
}

static void fit_construction(token *type) {
    token *open = type + 1 + (type[1].kind == TOKEN_WORD);
    open += is(open, "=");
    bool takes_any_width =
        is(type, "DataCopyParams") && is(open, "(") && is(item_end(open + 1), ",");
    if (IS_ANY(open, "(", "{"))
        fit_list(open, takes_any_width ? "unsigned short" : NULL);
}

static void fit_braces_in_call(token *call) {
    for (token *t = call + 2; is(call + 1, "(") && t < call[1].partner; t = skip(t))
        if (is(t, "{") && is(t - 1, ","))
            fit_list(t, NULL);
}

/* Only whole statements such as `params.blockLen = bytes;`. */
static void fit_assignment(token *field) {
    token *target = statement_start(field), *value = field + 2, *end = item_end(value);
    if (is(end, ";") && target->kind == TOKEN_WORD &&
        !IS_ANY(target, "if", "else", "for", "while", "return") && is_operand(target, field) &&
        !fit_inside_cast(value, end))
        fit(format("decltype(%s)", spell(target, field + 1)), value, end);
}

void check_narrowing(const token_list *list) {
    for (token *t = list->first; t < list->end; t++) {
        if (t->kind != TOKEN_WORD || t->file->is_library)
            continue;
        if (IS_ANY(t - 1, ".", "->") && is(t + 1, "=") && !is(t + 2, "=") && names_field(t) &&
            is_in_scalar_code(t))
            fit_assignment(t);
        else if (names_parameters(t) && is_in_scalar_code(t))
            fit_construction(t);
        else if (IS_ANY(t, "DataCopy", "DataCopyPad") && is_in_scalar_code(t))
            fit_braces_in_call(t);
    }
}
