/* The streams of slabs that feed the cube: a factor, its MX scales, and the bias. */
#ifndef AICSIM_ASCENDC_MATMUL_FEEDS_H
#define AICSIM_ASCENDC_MATMUL_FEEDS_H

#include "ascendc/matmul/moves.h"
#include "ascendc/matmul/slab_cache.h"

namespace aicsim::mm {

/* Part of a factor, in elements. */
struct Piece {
    uint32_t line, lines, k_start, k;
};

/* Walks along K through the slabs of a matrix. Source says how large one is, and copies it. */
template <class Source, uint32_t capacity> class Stream {
public:
    AIC_API Stream() {}

    /* Slabs are `tiles` base tiles wide and `steps` deep. */
    __aicore__ Room shape(const Request &request, const Matrix &matrix, uint32_t tiles,
                          uint32_t steps, uint32_t slots) {
        is_resident_ = matrix.place == Place::kL1;
        tiles_ = tiles;
        steps_ = steps;
        lines_ = tiles * request.plan.base[Source::kSide];
        depth_ = steps * request.plan.base_k;
        return {is_resident_ ? 0 : lesser(greater(slots, 1), capacity),
                Source::slab_bytes(matrix, lines_, depth_)};
    }

    __aicore__ void begin_pass(const Request &request, uint32_t group) {
        const Problem &problem = request.problem;
        cache.begin_pass(parts(problem.lines[Source::kSide], lines_), parts(problem.k, depth_),
                         group);
    }

    /* Opens the slab of a step, unless it is open already. Returns whether that took a copy. */
    AIC_API bool open(const Request &request, uint32_t tile, uint32_t step) {
        if constexpr (!Source::kIsOneTile) {
            if (is_open_)
                return false;
            is_open_ = true;
        }
        if (!is_resident_)
            return Source::kIsOneTile ? fetch(request, tile, step)
                                      : fetch(request, tile / tiles_, step / steps_);
        piece = {0, request.problem.lines[Source::kSide], 0, request.problem.k};
        return false;
    }

    /* Closes the slab if no step from `k_next` on needs it. `freed` is 0 until one is marked. */
    AIC_API void close(uint32_t k_next, Ticket &freed) {
        if constexpr (!Source::kIsOneTile) {
            if (k_next < piece.k_start + piece.k)
                return;
            is_open_ = false;
        }
        if (is_resident_)
            return;
        if (!freed)
            freed = CubeCore::get().l1_freed.mark();
        slot_->freed = freed;
    }

    constexpr uint32_t address(const Matrix &matrix) const {
        return is_resident_ ? uint32_t(matrix.address) : slot_->address;
    }

    SlabCache<capacity> cache;
    Piece piece = {}; /* what the open slab holds */

private:
    AIC_API bool fetch(const Request &request, uint32_t line, uint32_t column) {
        const Problem &problem = request.problem;
        piece = {line * lines_, lesser(lines_, problem.lines[Source::kSide] - line * lines_),
                 column * depth_, lesser(depth_, problem.k - column * depth_)};
        bool is_copied = false;
        slot_ = &cache.fetch(line, column, [&](uint32_t address) {
            Source::copy(request, address, piece);
            is_copied = true;
        });
        return is_copied;
    }

    Slot *slot_ = nullptr;
    uint32_t tiles_ = 1, steps_ = 1, lines_ = 0, depth_ = 0;
    bool is_resident_ = false, is_open_ = false;
};

/* Gives a callback its last argument, as whatever type it takes. */
struct UserData {
    const uint64_t *words;

    template <typename T> AIC_API operator T() const {
        T value;
        __builtin_memcpy((void *)&value, words, sizeof value);
        return value;
    }
};

template <class Spec, Side side> struct FactorSource {
    using Type = std::conditional_t<side == kLeft, typename Spec::A, typename Spec::B>;
    static constexpr Side kSide = side;
    static constexpr bool kIsOneTile = !Spec::kLoadsSlabs;
    static constexpr aic_space kBuffer = side == kLeft ? AIC_L0A : AIC_L0B;
    static constexpr uint32_t kBits = kWidthOf<typename Type::T>;
    static constexpr uint32_t kColumns = Grain<kBits>::kColumns, kSquare = Grain<kBits>::kSquare;
    static constexpr uint32_t kThinning = kIsSparse<Type> ? 2 : 1;

    /* The sides of a piece, as it is padded in L1 and L0. */
    static constexpr uint32_t padded_lines(const Matrix &matrix, uint32_t lines) {
        return matrix.has_k_rows ? padded(lines, kSquare) : padded(lines, mm::kSide);
    }
    static constexpr uint32_t padded_k(const Matrix &matrix, uint32_t k) {
        k = parts(k, kThinning);
        return Spec::kIsMx         ? padded(k, kMxDepth)
               : matrix.has_k_rows ? padded(k, kSquare)
                                   : padded(k, kColumns);
    }

    static constexpr uint32_t tile_bytes(const Matrix &matrix, uint32_t lines, uint32_t k) {
        return padded_lines(matrix, lines) / 8 * padded_k(matrix, k) * kBits;
    }
    static constexpr uint32_t slab_bytes(const Matrix &matrix, uint32_t lines, uint32_t k) {
        uint32_t bytes = tile_bytes(matrix, lines, k);
        return bytes + (kIsSparse<Type> ? bytes / AIC_INDEX_RATIO : 0);
    }

    static constexpr uint32_t pitch_of(const Matrix &matrix, const Piece &piece) {
        return matrix.has_k_rows ? padded_k(matrix, piece.k) : padded_lines(matrix, piece.lines);
    }

    AIC_API static void copy(const Request &request, uint32_t dst, const Piece &piece) {
        const Matrix &matrix = request.problem.factors[side];
        using Callbacks = typename Spec::Callbacks;
        if constexpr (side == kLeft && is_given<Callbacks::CopyA1Ptr>())
            call<Callbacks::CopyA1Ptr>(request, dst, piece);
        else if constexpr (side == kRight && is_given<Callbacks::CopyB1Ptr>())
            call<Callbacks::CopyB1Ptr>(request, dst, piece);
        else if (matrix.place == Place::kConstant)
            fill_l1(dst, tile_bytes(matrix, piece.lines, piece.k), uint32_t(matrix.address));
        else
            copy_from_gm(matrix, dst, piece);
        if constexpr (kIsSparse<Type>)
            copy_indices(request.problem.extras[side],
                         dst + tile_bytes(matrix, piece.lines, piece.k), piece);
    }

    /* Loads `part` of the slab that holds `whole`. */
    AIC_API static void load(const Matrix &matrix, uint32_t dst, uint32_t slab, const Piece &whole,
                             const Piece &part) {
        uint32_t pitch = matrix.place == Place::kL1 ? matrix.pitch : pitch_of(matrix, whole);
        uint32_t line = part.line - whole.line, k = (part.k_start - whole.k_start) / kThinning;
        if constexpr (kIsSparse<Type>)
            load_sparse(dst, slab, slab + tile_bytes(matrix, whole.lines, whole.k),
                        offset_in_nz(pitch, line, k), pitch, part.lines, parts(part.k, kThinning));
        else if (matrix.has_k_rows)
            load_transposed<kBuffer, kBits>(dst, slab + offset_in_nz(pitch, k, line), pitch,
                                            part.lines, part.k);
        else
            load_straight<kBuffer, kBits>(dst, slab + offset_in_nz(pitch, line, k), pitch,
                                          part.lines, part.k);
    }

private:
    static constexpr uint64_t offset_in_nz(uint64_t pitch, uint64_t row, uint64_t column) {
        return (column / kColumns * pitch + row) * kBlock;
    }

    template <auto callback>
    AIC_API static void call(const Request &request, uint32_t dst, const Piece &piece) {
        const Problem &problem = request.problem;
        const Matrix &matrix = problem.factors[side];
        LocalTensor<int8_t> slab(side == kLeft ? TPosition::A1 : TPosition::B1, dst,
                                 tile_bytes(matrix, piece.lines, piece.k));
        const __gm__ void *gm = reinterpret_cast<const __gm__ void *>(matrix.address);
        int tile = int(piece.line / request.plan.base[side]),
            step = int(piece.k_start / request.plan.base_k);
        UserData data = {problem.user_data};
        if constexpr (side == kLeft)
            callback(slab, gm, tile, step, int(piece.lines), int(piece.k), problem.user_info, data);
        else
            callback(slab, gm, step, tile, int(piece.k), int(piece.lines), problem.user_info, data);
    }

    AIC_API static void copy_from_gm(const Matrix &matrix, uint32_t dst, const Piece &piece) {
        if (Spec::kIsMx && piece.k % kMxDepth) { /* the product will cover the padding */
            fill_l1(dst, tile_bytes(matrix, piece.lines, piece.k), 0);
            asc_sync_pipe(PIPE_MTE2);
        }
        uint32_t k_start = piece.k_start / kThinning, k = parts(piece.k, kThinning);
        uint64_t row = matrix.has_k_rows ? k_start : piece.line;
        uint64_t column = matrix.has_k_rows ? piece.line : k_start;
        uint32_t rows = matrix.has_k_rows ? k : piece.lines,
                 columns = matrix.has_k_rows ? piece.lines : k;
        if constexpr (Type::format == CubeFormat::NZ)
            copy_runs(dst, pitch_of(matrix, piece),
                      matrix.address + offset_in_nz(matrix.pitch, row, column), matrix.pitch,
                      parts(columns, kColumns), rows, matrix.l2);
        else
            copy_rows(dst, pitch_of(matrix, piece),
                      matrix.address + (row * matrix.pitch + column) * kBits / 8,
                      uint64_t(matrix.pitch) * kBits / 8, rows, parts(columns * kBits, 8),
                      matrix.l2);
    }

    /* The indices are NZ with rows of 8 bytes, each for 64 elements along K. */
    AIC_API static void copy_indices(const Matrix &indices, uint32_t dst, const Piece &piece) {
        constexpr uint32_t depth = kColumns * kThinning, row_bytes = kBlock / AIC_INDEX_RATIO;
        uint32_t blocks = padded(piece.lines, mm::kSide) / AIC_INDEX_RATIO;
        uint64_t first_row = uint64_t(piece.k_start / depth) * indices.pitch + piece.line;
        copy_runs(dst, blocks, indices.address + first_row * row_bytes,
                  indices.pitch / AIC_INDEX_RATIO, parts(piece.k, depth), blocks, indices.l2);
    }
};

/* A pair of MX scales is a 16-bit element. In L1 they are NZ, with a row for each pair along K. */
template <class Spec, Side side> struct ScaleSource {
    static constexpr Side kSide = side;
    static constexpr bool kIsOneTile = !Spec::kLoadsSlabs;

    static constexpr uint32_t slab_bytes(const Matrix &, uint32_t lines, uint32_t k) {
        return parts(lines, mm::kSide) * parts(k, kMxDepth) * kBlock;
    }

    AIC_API static void copy(const Request &request, uint32_t dst, const Piece &piece) {
        const Matrix &scales = request.problem.extras[side];
        uint64_t pitch = scales.pitch, first = piece.k_start / kMxDepth;
        uint32_t pairs = parts(piece.k, kMxDepth);
        if constexpr (FactorSource<Spec, side>::Type::scaleFormat == CubeFormat::NZ)
            copy_runs(dst, pairs,
                      scales.address + (piece.line / mm::kSide * pitch + first) * kBlock, pitch,
                      parts(piece.lines, mm::kSide), pairs, scales.l2);
        else if (scales.has_k_rows)
            copy_rows(dst, pairs, scales.address + 2 * (first * pitch + piece.line), 2 * pitch,
                      pairs, 2 * piece.lines, scales.l2);
        else
            AIC_ISSUE(copy_dn_to_nz, AIC_U16, AIC_NONE, 0,
                      .src = scales.address + 2 * (piece.line * pitch + first),
                      .src_stride = 2 * pitch, .dst = dst, .columns = piece.lines,
                      .rows = uint16_t(pairs), .matrices = 1, .dst_column_stride = uint16_t(pairs),
                      .dst_row_stride = 1, .l2 = scales.l2);
    }

    AIC_API static void load(const Matrix &scales, uint32_t dst, uint32_t slab, const Piece &whole,
                             const Piece &part) {
        uint32_t pitch = scales.place == Place::kL1 ? scales.pitch : parts(whole.k, kMxDepth);
        uint32_t pairs = parts(part.k, kMxDepth);
        aic_load_scales(side == kLeft ? AIC_MXA : AIC_MXB, dst / AIC_SCALE_RATIO,
                        reinterpret_cast<const void *>(uintptr_t(slab)),
                        (part.line - whole.line) / mm::kSide,
                        (part.k_start - whole.k_start) / kMxDepth, parts(part.lines, mm::kSide),
                        pairs, pitch, pairs);
    }
};

/* The bias of a tile is one slab, however deep K is. */
template <class Spec> struct BiasSource {
    using T = typename Spec::Bias::T;
    static constexpr Side kSide = kRight;
    static constexpr bool kIsOneTile = true;

    static constexpr uint32_t slab_bytes(const Matrix &, uint32_t columns, uint32_t) {
        return padded(padded(columns, mm::kSide) * sizeof(T), kBlock);
    }

    AIC_API static void copy(const Request &request, uint32_t dst, const Piece &piece) {
        const Matrix &bias = request.problem.bias;
        copy_rows(dst, 1, bias.address + piece.line * sizeof(T), 0, 1, piece.lines * sizeof(T),
                  bias.l2);
    }

    AIC_API static void load(uint32_t dst, uint32_t slab, const Piece &whole, const Piece &part) {
        constexpr bool widens = sizeof(T) == 2 && sizeof(typename Spec::Sum) == 4;
        uintptr_t src = slab + (part.line - whole.line) * sizeof(T);
        aic_load_bias(dst, reinterpret_cast<const void *>(src), widens ? AIC_TYPE_OF(T) : AIC_NONE,
                      1, parts(part.lines * sizeof(T), kBlock), 0, 0);
    }
};

} // namespace aicsim::mm

#endif
