#include "sim/engine/forms.h"

#include "models/pages.h"
#include "models/vector/shape.h"
#include "sim/engine/machine.h"

#define KEPT_FORMS 1024
#define BUCKET_BITS 12
#define KEPT_ACCESSES 5 /* as a merge of four lists has */

/* A form is decided by the row with its types, by the first word, and by all from the second on. */
#define TAIL_START offsetof(aic_op, operands.words[1])
#define TAIL_BYTES (sizeof(aic_op) - TAIL_START)

typedef struct aic_kept_form {
    struct aic_kept_form *earlier; /* in its bucket, unless that has been replaced since */
    uint64_t row, first_word;
    uint8_t tail[TAIL_BYTES];
    aic_form form;
    aic_access accesses[KEPT_ACCESSES];
    aic_footprint footprint;
} kept_form;

struct aic_forms {
    aic_form stated;
    uint64_t count;
    kept_form *buckets[1 << BUCKET_BITS];
    kept_form kept[KEPT_FORMS]; /* by number; the oldest gives way */
};

aic_forms *aic_forms_create(void) {
    return aic_pages_map(sizeof(aic_forms));
}

void aic_forms_free(aic_forms *forms) {
    aic_pages_unmap(forms, sizeof *forms);
}

static void find_spans(aic_form *form) {
    const char *operand = NULL;
    int count = 0;
    AIC_FOR_EACH_ACCESS (access, form->footprint) {
        uint64_t window = access->space == AIC_GM ? 0 : AIC_WINDOW(access->space);
        aic_span span = {window + access->range.start, window + access->end,
                         access->mode & AIC_WRITE};
        if (count == 0 || (access->operand != operand && count < AIC_FORM_SPANS)) {
            form->spans.list[count++] = span;
        } else {
            aic_span *last = &form->spans.list[count - 1];
            *last = (aic_span){aic_earlier(last->start, span.start), aic_later(last->end, span.end),
                               last->is_write || span.is_write};
        }
        operand = access->operand;
    }
    form->span_count = (int8_t)count;
}

static void count_copy(aic_form *form) {
    uint64_t read[AIC_SPACE_COUNT] = {0}, written = 0;
    AIC_FOR_EACH_ACCESS (access, form->footprint) {
        if (access->mode & AIC_WRITE) {
            form->to = access->space;
            written += aic_range_bytes(&access->range);
        } else if ((read[access->space] += aic_range_bytes(&access->range)) > read[form->from]) {
            form->from = access->space;
        }
    }
    if (read[form->from])
        form->moved = form->from == AIC_GM ? read[AIC_GM] : written;
}

const aic_form *aic_form_as_stated(aicsim *machine, aic_pipe pipe) {
    aic_form *form = &machine->forms->stated;
    form->footprint = &machine->footprint;
    form->needs = aic_needs_of(form->footprint, pipe);
    form->from = form->to = AIC_GM;
    form->moved = 0;
    form->vector_bytes = -form->footprint->unread_bytes;
    if (aic_pipe_is(pipe, AIC_COPIES))
        count_copy(form);
    for (uint32_t i = 0; pipe == AIC_PIPE_V && i < form->footprint->count; i++)
        form->vector_bytes += aic_range_bytes(&form->footprint->accesses[i].range);
    find_spans(form);
    return form;
}

/* Whether a peer has a buffer depends on the launch. */
static bool can_keep(const aic_footprint *footprint) {
    bool can = footprint->count <= KEPT_ACCESSES;
    for (uint32_t i = 0; can && i < footprint->count; i++)
        can = footprint->accesses[i].peer == AIC_OWN;
    return can;
}

static uint64_t row_of(const aic_op *op) {
    uint32_t typed_row;
    memcpy(&typed_row, &op->operation, sizeof typed_row);
    return typed_row | (uint64_t)op->flags << 32;
}

static uint64_t first_word_of(const aic_op *op) {
    return aic_begins_with_data(op) ? 0 : op->operands.words[0];
}

AIC_INLINE size_t bucket_of(const aic_op *op) {
    uint64_t hash = op->operation + (op->bank[0] << 16) + first_word_of(op) * 3;
#pragma GCC unroll 8
    for (int word = 1; word < AIC_OPERAND_WORDS; word++)
        hash = (hash << 13 | hash >> 51) + op->operands.words[word];
    return (hash ^ hash >> 29) * UINT64_C(0x9e3779b97f4a7c15) >> (64 - BUCKET_BITS);
}

static const aic_form *keep(aic_forms *forms, const aic_op *op) {
    kept_form **bucket = &forms->buckets[bucket_of(op)];
    kept_form *kept = &forms->kept[++forms->count % KEPT_FORMS];
    const aic_footprint *footprint = forms->stated.footprint;
    kept->earlier = *bucket;
    *bucket = kept;
    kept->row = row_of(op);
    kept->first_word = first_word_of(op);
    memcpy(kept->tail, (const uint8_t *)op + TAIL_START, TAIL_BYTES);
    memcpy(&kept->footprint, footprint, offsetof(aic_footprint, reason));
    for (uint32_t i = 0; i < footprint->count; i++)
        kept->accesses[i] = footprint->accesses[i];
    kept->footprint.accesses = kept->accesses;
    kept->form = forms->stated;
    kept->form.footprint = &kept->footprint;
    kept->form.number = forms->count;
    return &kept->form;
}

AIC_INLINE bool is_of(const kept_form *kept, const aic_op *op) {
    return kept && kept->row == row_of(op) && kept->first_word == first_word_of(op) &&
           memcmp(kept->tail, (const uint8_t *)op + TAIL_START, TAIL_BYTES) == 0;
}

const kept_form *aic_guess_form(const aic_forms *forms, const aic_op *op) {
    return forms->buckets[bucket_of(op)];
}

/* Copies to and from GM seldom repeat. Each of the other pipes is on one kind of core. */
__attribute__((noinline)) static const aic_form *find_form(aic_core *core, const aic_op *op) {
    aicsim *machine = core->machine;
    aic_pipe pipe = aic_table[op->operation].pipe;
    bool may_repeat = !aic_pipe_is(pipe, AIC_REACHES_GM);
    const kept_form *kept = may_repeat ? aic_guess_form(machine->forms, op) : NULL;
    if (is_of(kept, op) || (kept && is_of(kept = kept->earlier, op)))
        return &kept->form;
    if (!aic_footprint_of(op, &core->memory, &machine->footprint))
        return NULL;
    const aic_form *form = aic_form_as_stated(machine, pipe);
    return may_repeat && can_keep(form->footprint) ? keep(machine->forms, op) : form;
}

const aic_form *aic_form_of(aic_core *core, const aic_op *op, const kept_form *guess) {
    return is_of(guess, op) ? &guess->form : find_form(core, op);
}
