/* Makes and resolves the aliases of aliases.h. Those in L1 are of GM, and never transposed. Those
 * in L0A and L0B are of GM, or of fractals of L1 that are in their places. */
#include "models/cube/convolution.h"
#include "models/cube/transpose.h"
#include "models/dma/geometry.h"
#include "models/host/effect.h"

static const aic_space aliased[] = {AIC_L0A, AIC_L0B, AIC_L1};

static aic_buffer_aliases *aliases_in(aic_aliases *aliases, aic_space buffer) {
    return (aic_buffer_aliases *)aic_aliases_in(aliases, buffer);
}

static uint64_t allocation_bit(uint64_t address) {
    return UINT64_C(1) << aic_gm_index(address) % 64;
}

/* ---- Resolving ---- */

static void resolve(aic_aliases *aliases, aic_space buffer, size_t index) {
    aic_alias *alias = &aliases_in(aliases, buffer)->list[index];
    if (!alias->rows)
        return;
    aic_gather_fractal(aliases->cube->buffers[buffer] + index * AIC_FRACTAL_BYTES, alias);
    alias->rows = NULL;
    aliases->needs_l1 |= buffer == AIC_L1;
}

static void resolve_between(aic_aliases *aliases, aic_space buffer, uint64_t start, uint64_t end) {
    for (size_t index = start / AIC_FRACTAL_BYTES;
         index < aliases_in(aliases, buffer)->end && index * AIC_FRACTAL_BYTES < end; index++)
        resolve(aliases, buffer, index);
}

static bool may_read(const uint8_t *rows, size_t stride, uintptr_t start, uintptr_t end) {
    return (uintptr_t)rows < end &&
           start < (uintptr_t)rows + (AIC_FRACTAL_ROWS - 1) * stride + AIC_BLOCK_BYTES;
}

/* Some bytes of the host's are about to change. */
static void resolve_readers(aic_aliases *aliases, aic_space changing, const uint8_t *first,
                            uint64_t bytes) {
    uintptr_t start = (uintptr_t)first, end = start + bytes;
    if (changing == AIC_L1 && !aliases->has_sources_in_l1)
        return;
    for (size_t i = 0; i < sizeof aliased / sizeof *aliased && aliased[i] != changing; i++) {
        const aic_buffer_aliases *all = aliases_in(aliases, aliased[i]);
        for (const aic_alias *alias = all->list; alias < all->list + all->end; alias++)
            if (alias->rows && (may_read(alias->rows, alias->stride, start, end) ||
                                may_read(alias->right_half, alias->stride, start, end)))
                resolve(aliases, aliased[i], alias - all->list);
    }
}

static void resolve_all(aic_aliases *aliases) {
    if (!aliases->cube)
        return;
    for (size_t i = 0; i < sizeof aliased / sizeof *aliased; i++)
        resolve_between(aliases, aliased[i], 0, UINT64_MAX);
    aliases->cube->aliases = NULL;
    aliases->cube = NULL;
    aliases->allocations = aliases->has_sources_in_l1 = aliases->needs_l1 = 0;
}

static void resolve_for(aic_aliases *aliases, const aic_op *op, const aic_memory *memory) {
    if (!aic_footprint_of(op, memory, &aliases->footprint)) {
        resolve_all(aliases);
        return;
    }
    AIC_FOR_EACH_ACCESS (access, &aliases->footprint) {
        uint64_t start = access->range.start, bytes = access->end - start;
        bool writes = access->mode & AIC_WRITE;
        if (writes && access->space == AIC_GM && aliases->allocations & allocation_bit(start))
            resolve_readers(aliases, AIC_GM, aic_global(memory, start), bytes);
        if (writes && access->space == AIC_L1)
            resolve_readers(aliases, AIC_L1, aic_local(aliases->cube, AIC_L1, start), bytes);
        if (access->space == AIC_L1 || access->space == AIC_L0A || access->space == AIC_L0B)
            resolve_between(aliases, access->space, start, access->end);
    }
}

/* ---- Making ---- */

/* False if the chip's buffers are too large. */
static bool take_on(aic_aliases *aliases, aic_memory *cube) {
    for (size_t i = 0; !aliases->cube && i < sizeof aliased / sizeof *aliased; i++)
        if (cube->chip->buffer_bytes[aliased[i]] >
            (uint64_t)AIC_ALIASED_FRACTALS * AIC_FRACTAL_BYTES)
            return false;
    for (size_t i = 0; !aliases->cube && i < sizeof aliased / sizeof *aliased; i++)
        aliases_in(aliases, aliased[i])->end =
            aic_groups(cube->chip->buffer_bytes[aliased[i]], AIC_FRACTAL_BYTES);
    aliases->cube = cube;
    cube->aliases = aliases;
    return true;
}

/* It goes field by field, since a struct that is built and then copied whole stalls the host. */
AIC_INLINE void set_alias(aic_buffer_aliases *all, uint64_t offset, aic_alias value) {
    aic_alias *alias = &all->list[offset / AIC_FRACTAL_BYTES];
    alias->rows = value.rows;
    alias->right_half = value.right_half;
    alias->stride = value.stride;
    alias->transposed_bits = value.transposed_bits;
}

/* Tiles that will still be in L1 when the list ends are quicker to copy whole. */
static bool is_worth_aliasing(const aic_aliases *aliases, const aic_memory *memory,
                              uint64_t bytes_to_come) {
    return !aliases->needs_l1 && bytes_to_come > memory->chip->buffer_bytes[AIC_L1];
}

static bool is_of_whole_fractals(const aic_nz_copy *copy, aic_nz_layout layout) {
    return copy->matrices == 1 && copy->rows && copy->rows % AIC_FRACTAL_ROWS == 0 &&
           layout.cell == AIC_BLOCK_BYTES && layout.row_stride == AIC_BLOCK_BYTES &&
           layout.whole_columns && !layout.last_bytes && copy->src_stride <= UINT32_MAX &&
           (copy->dst | layout.column_stride) % AIC_FRACTAL_BYTES == 0;
}

/* If it is not postponed, the aliases that it replaces are dropped. */
static void alias_matrix(aic_aliases *aliases, const aic_nz_copy *copy, aic_nz_layout layout,
                         bool postpones) {
    const uint8_t *src = aic_global(aliases->cube, copy->src);
    uint64_t dst = AIC_OFFSET(copy->dst), stride = copy->src_stride;
    resolve_readers(aliases, AIC_L1, aic_local(aliases->cube, AIC_L1, dst),
                    (layout.whole_columns - 1) * layout.column_stride +
                        (uint64_t)copy->rows * AIC_BLOCK_BYTES);
    aliases->allocations |= postpones ? allocation_bit(copy->src) : 0;
    for (uint32_t column = 0; column < layout.whole_columns; column++) {
        for (uint64_t row = 0; row < copy->rows; row += AIC_FRACTAL_ROWS)
            set_alias(&aliases->l1, dst + row * AIC_BLOCK_BYTES,
                      (aic_alias){postpones ? src + row * stride : NULL, NULL, stride, 0});
        dst += layout.column_stride;
        src += AIC_BLOCK_BYTES;
    }
}

AIC_INLINE aic_alias fractal_of_l1(aic_aliases *aliases, uint64_t offset) {
    if (!aliases->l1.list[offset / AIC_FRACTAL_BYTES].rows)
        aliases->has_sources_in_l1 = true;
    return aic_find_fractal(&aliases->l1, aliases->cube->buffers[AIC_L1], offset);
}

/* Each half of a square's rows becomes a fractal. */
AIC_INLINE void alias_word_square(aic_aliases *aliases, const aic_load *load, int64_t to,
                                  int64_t from) {
    int64_t beside = from + load->src.step[0];
    if (fractal_of_l1(aliases, from).stride != fractal_of_l1(aliases, beside).stride) {
        resolve(aliases, AIC_L1, from / AIC_FRACTAL_BYTES);
        resolve(aliases, AIC_L1, beside / AIC_FRACTAL_BYTES);
    }
    aic_alias left = fractal_of_l1(aliases, from), right = fractal_of_l1(aliases, beside);
    for (int64_t half = 0; half < 2; half++) {
        size_t skipped = half * AIC_FRACTAL_ROWS / 2 * left.stride;
        set_alias(aliases_in(aliases, load->to), to + half * load->dst.step[0],
                  (aic_alias){left.rows + skipped, right.rows + skipped, left.stride, 32});
    }
}

AIC_INLINE void alias_fractal(aic_aliases *aliases, const aic_load *load, int64_t to,
                              int64_t from) {
    aic_alias source = fractal_of_l1(aliases, from);
    set_alias(aliases_in(aliases, load->to), to,
              (aic_alias){source.rows, NULL, source.stride, load->transposed_bits});
}

AIC_INLINE void each_square(aic_aliases *aliases, const aic_load load,
                            void (*alias)(aic_aliases *, const aic_load *, int64_t to,
                                          int64_t from)) {
    for (int64_t j = 0; j < load.count[2]; j++)
        for (int64_t i = 0; i < load.count[1]; i++)
            alias(aliases, &load, load.dst.start + i * load.dst.step[1] + j * load.dst.step[2],
                  load.src.start + i * load.src.step[1] + j * load.src.step[2]);
}

static bool alias_load(aic_aliases *aliases, aic_memory *memory, const aic_load *load) {
    const aic_walk *src = &load->src;
    unsigned bits = load->transposed_bits;
    if ((src->start | src->step[0] | src->step[1] | src->step[2]) % AIC_FRACTAL_BYTES ||
        (bits && bits < 16) || (load->to != AIC_L0A && load->to != AIC_L0B) ||
        !take_on(aliases, memory))
        return false;
    if (bits == 32)
        each_square(aliases, *load, alias_word_square);
    else
        each_square(aliases, *load, alias_fractal);
    return true;
}

static bool is_load_from_l1(const aic_op *op, const aic_chip *chip, aic_load *load) {
    if (op->operation == AIC_OP_load_2d)
        *load = aic_line_load(op);
    else if (op->operation == AIC_OP_load_block)
        *load = aic_block_load(op);
    else if (op->operation == AIC_OP_load_transposed)
        *load = aic_square_load(op);
    else
        return op->operation == AIC_OP_load_3d && aic_is_plain_load(op, chip, load);
    return true;
}

static bool reads_through_aliases(const aic_op *op) {
    return (op->operation == AIC_OP_mmad || op->operation == AIC_OP_mmad_mx) &&
           op->operands.mmad.m > 1;
}

static bool postpone(aic_aliases *aliases, const aic_op *op, aic_memory *memory,
                     uint64_t bytes_to_come) {
    aic_load load;
    if (is_load_from_l1(op, memory->chip, &load) && alias_load(aliases, memory, &load))
        return true;
    if (op->operation == AIC_OP_copy_nd_to_nz) {
        aic_nz_layout layout = aic_nz_layout_of(op);
        bool postpones = is_worth_aliasing(aliases, memory, bytes_to_come);
        if (is_of_whole_fractals(&op->operands.nz_copy, layout) && take_on(aliases, memory)) {
            alias_matrix(aliases, &op->operands.nz_copy, layout, postpones);
            return postpones;
        }
    }
    if (aliases->cube && aic_table[op->operation].pipe != AIC_PIPE_V && !reads_through_aliases(op))
        resolve_for(aliases, op, memory);
    return false;
}

const aic_alias_effects AIC_HOSTED(aic_alias_effects) = {postpone, resolve_all};
