/* The scratch space that each high-level call needs on a device. The host's size functions return
 * these figures, and a kernel's call that is given less than the least draws a finding. They were
 * measured from the vendor's size functions. */
#ifndef AICSIM_ASCENDC_LIBRARY_NEEDS_H
#define AICSIM_ASCENDC_LIBRARY_NEEDS_H

#include <stdint.h>

namespace aicsim::needs {

enum Option : uint32_t {
    kReusesSource = 1,
    kBasicBlock = 2,
    kUpdates = 4,      /* of a flash softmax */
    kWideSums = 8,     /* f32 statistics of f16 data */
    kOnlyFront = 16,   /* of a gradient */
    kLastAxis = 32,    /* it works along rows */
    kIntegers = 64,    /* of Power */
    kWithScalar = 128, /* the same */
    kFractals = 256    /* the matrix is NZ */
};

/* A call on a matrix of elements that have so many bytes. */
struct Query {
    uint32_t rows, columns, bytes, options;
    bool is_newer; /* the chip has vector registers */

    constexpr bool has(uint32_t option) const { return (options & option) == option; }
    constexpr bool is_half() const { return bytes == 2; }
    constexpr bool reuses() const { return has(kReusesSource) && !is_half(); }
    constexpr uint32_t count() const { return rows * columns; }
};

/* The least that works, and the most that helps. */
struct Need {
    uint32_t least, most;
};

constexpr uint32_t kBlock = 32, kRepeat = 256, kWide = sizeof(float);

constexpr uint32_t up(uint32_t count, uint32_t unit) {
    return (count + unit - 1) / unit * unit;
}
constexpr uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}
constexpr Need between(uint32_t least, uint32_t most) {
    return {least, larger(least, most)};
}
constexpr Need exactly(uint32_t bytes) {
    return {bytes, bytes};
}
constexpr Need per_row(const Query &q, uint32_t row, uint32_t extra = 0) {
    return {row + extra, q.rows * row + extra};
}

constexpr Need nothing(const Query &) {
    return {};
}

/* ---- Element by element ---- */

/* For a call that keeps so many copies of its source, a repeat at least. */
constexpr Need copies(const Query &q, uint32_t count) {
    return between(count * kRepeat, count * q.count() * q.bytes);
}

/* The same with a count for f16, for f32, and for f32 that may be overwritten. */
template <uint32_t ofHalf, uint32_t ofFloat, uint32_t reusing>
constexpr Need copying(const Query &q) {
    return copies(q, q.is_half() ? ofHalf : q.reuses() ? reusing : ofFloat);
}
inline constexpr auto &ofFloor = copying<2, 0, 0>;
inline constexpr auto &ofCeil = copying<2, 1, 1>;
inline constexpr auto &ofTrunc = copying<2, 1, 1>;
inline constexpr auto &ofRound = copying<1, 0, 0>;
inline constexpr auto &ofFrac = copying<4, 0, 0>;
inline constexpr auto &ofExp = copying<8, 3, 2>;
inline constexpr auto &ofXor = copying<1, 1, 1>;
inline constexpr auto &ofSign = copying<3, 3, 3>;
inline constexpr auto &ofSin = copying<8, 3, 2>;
inline constexpr auto &ofCos = copying<8, 3, 2>;
inline constexpr auto &ofTan = copying<10, 4, 4>;
inline constexpr auto &ofAsin = copying<6, 2, 2>;
inline constexpr auto &ofAcos = copying<6, 2, 2>;
inline constexpr auto &ofAtan = copying<12, 5, 5>;
inline constexpr auto &ofSinh = copying<4, 1, 1>;
inline constexpr auto &ofCosh = copying<6, 2, 2>;
inline constexpr auto &ofTanh = copying<4, 1, 1>;
inline constexpr auto &ofAsinh = copying<3, 3, 3>;
inline constexpr auto &ofAtanh = copying<4, 1, 1>;
inline constexpr auto &ofErf = copying<8, 3, 3>;
inline constexpr auto &ofErfc = copying<16, 7, 7>;
inline constexpr auto &ofLgamma = copying<26, 8, 7>;
inline constexpr auto &ofDigamma = copying<16, 7, 6>;
inline constexpr auto &ofFmod = copying<8, 1, 1>;
inline constexpr auto &ofSigmoid = copying<1, 1, 1>;
inline constexpr auto &ofGeGLU = copying<4, 0, 0>;
inline constexpr auto &ofSwiGLU = copying<6, 0, 0>;

/* These follow no such rule. */
constexpr Need ofAcosh(const Query &q) {
    return q.is_half() ? copies(q, 2) : Need{kRepeat, larger(4 * kRepeat, q.count() * kWide)};
}
constexpr Need ofReGlu(const Query &q) {
    return q.is_half() ? copies(q, 6) : exactly(kRepeat);
}
constexpr Need axpy(const Query &q) {
    return copying<4, 0, 0>(q);
}
constexpr Need log2(const Query &q) {
    return q.is_half() ? between(kRepeat, q.count() * kWide) : Need{};
}
constexpr Need gelu(const Query &q) {
    return between(3 * kRepeat, 3 * q.count() * kWide);
}
constexpr Need exp(const Query &q) {
    return q.is_half() ? between(4 * kRepeat, 4 * q.count() * kWide) : ofExp(q);
}
constexpr Need lgamma(const Query &q) {
    return q.is_newer ? exactly(q.count() * kWide) : ofLgamma(q);
}
constexpr Need digamma(const Query &q) {
    return !q.is_newer ? ofDigamma(q) : exactly(q.is_half() ? copies(q, 4).most : 0);
}

constexpr Need clamp(const Query &q) {
    return between(kRepeat / q.bytes, q.count());
}

/* Sines of angles of any size. */
constexpr Need radians(const Query &q) {
    return exactly(up(2 * kWide * q.count(), kRepeat) + kBlock);
}

constexpr uint32_t copies_for_power(const Query &q) {
    if (q.is_newer)
        return q.has(kIntegers) ? 0 : 3 * kWide / q.bytes;
    return q.is_half() ? 14 : (q.has(kIntegers) ? 6 : 4) + q.has(kWithScalar);
}

constexpr Need power(const Query &q) {
    uint32_t count = copies_for_power(q);
    if (q.is_newer)
        return exactly(count * q.count() * q.bytes);
    if (q.has(kIntegers))
        return copies(q, count);
    return between((count * q.bytes / kWide + 1) * kRepeat, count * q.count() * q.bytes + kRepeat);
}

constexpr Need xor_sum(const Query &q) {
    return exactly(copies(q, q.has(kReusesSource) ? 2 : 3).most);
}

constexpr Need quant(const Query &q) {
    return between(2 * kRepeat, up(2 * q.count(), kBlock));
}

constexpr Need dequant(const Query &q) {
    uint32_t row = up(q.columns * kWide, kBlock);
    return per_row(q, row, row + kRepeat + kBlock);
}

/* Into bf16. The scales lie along the rows unless the source is transposed. */
constexpr Need anti_quant(const Query &q) {
    if (q.has(kWithScalar))
        return {4 * kRepeat, q.count() * kWide};
    if (q.has(kLastAxis))
        return exactly(2 * kWide * q.columns + q.rows * kRepeat);
    return exactly(q.rows * (kRepeat + 2 * kBlock));
}

constexpr Need drop_out(const Query &q) {
    return between(2 * kRepeat, 2 * kWide * q.count());
}

/* For the shape of the mask. */
constexpr Need select(const Query &q) {
    uint32_t most = 2 * kRepeat + 2 * larger(up(q.count(), kBlock), kRepeat);
    return {most < 34 * kRepeat ? most : 34 * kRepeat, most};
}

/* ---- Softmax ---- */

/* A row in f32, a repeat to fold it into, and some statistics. */
constexpr uint32_t softmax_row(const Query &q, uint32_t statistics) {
    return q.columns * kWide + kRepeat + statistics * kBlock;
}

/* The newer chips keep all rows at once. */
constexpr uint32_t whole_softmax(const Query &q, uint32_t per_row) {
    return q.rows * (q.columns * kWide + per_row) + up(q.rows * kWide, kBlock) + 4 * kRepeat;
}

constexpr Need softmax(const Query &q) {
    Need rows = per_row(q, softmax_row(q, kWide / q.bytes));
    if (!q.is_newer)
        return rows;
    uint32_t plain = q.rows * (softmax_row(q, kWide / q.bytes) - kRepeat);
    return between(larger(plain, whole_softmax(q, kBlock)), rows.most);
}

constexpr Need flash(const Query &q) {
    if (!q.has(kUpdates))
        return softmax(q);
    if (q.is_newer)
        return Need{q.rows * (softmax_row(q, kWide / q.bytes) - kRepeat),
                    q.rows * softmax_row(q, kWide / q.bytes)};
    return per_row(q, 2 * q.columns * kWide + 4 * kBlock * kWide / q.bytes);
}

constexpr bool is_basic_softmax(const Query &q) {
    return q.has(kBasicBlock) && q.columns % 64 == 0 && q.columns < 2048;
}

constexpr uint32_t flash_options(uint32_t sum_bytes, bool updates, bool is_basic) {
    return (sum_bytes == kWide) * kWideSums | updates * kUpdates | is_basic * kBasicBlock;
}

constexpr Need flash_v2(const Query &q) {
    bool is_basic = is_basic_softmax(q), has_wide_sums = !q.is_half() || q.has(kWideSums);
    uint32_t statistics = !q.is_half() ? 1 : has_wide_sums || is_basic ? 2 : 4;
    uint32_t row = softmax_row(q, statistics) - (q.is_half() ? 0 : q.columns * kWide);
    if (!q.is_newer && is_basic) {
        uint32_t group = 8 * (row + (q.columns == 1024 ? kRepeat : 0));
        return {group, q.columns < 1024 && q.rows % 16 == 0 ? 2 * group : group};
    }
    if (!q.is_newer)
        return per_row(q, row);
    if (!q.has(kUpdates)) {
        uint32_t sums = has_wide_sums ? 1 : 2;
        uint32_t least = larger(q.rows * (softmax_row(q, sums) - kRepeat),
                                whole_softmax(q, is_basic ? kBlock / 2 : kBlock));
        return between(least, larger(whole_softmax(q, kBlock), q.rows * softmax_row(q, sums)));
    }
    uint32_t factors = up(q.rows * kWide, kRepeat);
    uint32_t least =
        !q.is_half()
            ? factors + q.rows * 2 * kBlock
            : 2 * factors + q.rows * (q.columns * kWide + (has_wide_sums ? 3 : 4) * kBlock);
    return between(least, q.rows * row);
}

constexpr Need flash_v3(const Query &q) {
    if (q.is_newer)
        return exactly(q.rows * (q.columns * kWide + kRepeat + (q.has(kUpdates) ? kBlock : 0)));
    return per_row(q, 2 * q.columns * kWide + kRepeat + 5 * kBlock);
}

constexpr Need softmax_grad(const Query &q) {
    uint32_t row = q.is_half() ? softmax_row(q, 4) + 2 * q.columns * kWide
                               : softmax_row(q, q.has(kOnlyFront) ? 1 : 2);
    return {!q.is_newer ? row : q.has(kOnlyFront) ? kRepeat : 2 * kRepeat, q.rows * row};
}

/* ---- Normalisation ---- */

/* A number in f32 for each row. */
constexpr uint32_t statistic(const Query &q) {
    return up(q.rows * kWide, kBlock);
}

constexpr uint32_t wide_row(const Query &q) {
    return up(q.columns * kWide, kBlock);
}

constexpr Need layer_norm(const Query &q) {
    return per_row(q, (q.reuses() ? 2 : 3) * wide_row(q), 2 * statistic(q));
}

constexpr Need rms_norm(const Query &q) {
    uint32_t row = (q.is_half() ? 2 : 1) * wide_row(q);
    return {row + kBlock, q.rows * row + up(q.rows, kBlock / q.bytes) * kWide};
}

constexpr Need normalize(const Query &q) {
    uint32_t row = 2 * wide_row(q);
    return q.is_newer ? Need{} : Need{q.is_half() ? 2 * row : row, (up(q.rows, 8) + 1) * row};
}

/* The form of LayerNorm that gives the inverse of the deviation. */
constexpr Need layer_norm_rstd(const Query &q) {
    if (q.is_newer)
        return exactly(2 * kRepeat + q.rows * kWide);
    return {normalize(q).least + statistic(q), normalize(q).most + statistic(q)};
}

constexpr Need layer_norm_grad(const Query &q) {
    if (q.is_newer)
        return exactly(q.reuses() ? 0 : 2 * wide_row(q));
    uint32_t per_element = q.is_half() ? 18 : q.reuses() ? 16 : 24;
    uint32_t all = per_element * q.count(), square = per_element * q.columns * q.columns;
    return {all < square ? all : square, larger(all, square)};
}

constexpr Need layer_norm_grad_beta(const Query &q) {
    return per_row(q, (q.is_half() ? 4 : 2) * wide_row(q));
}

/* The rows are the batch. */
constexpr Need batch_norm(const Query &q) {
    uint32_t lanes = q.has(kBasicBlock) ? 64 : kBlock / q.bytes;
    return {2 * wide_row(q) + 3 * kWide * lanes * q.rows, (2 + 3 * q.rows) * wide_row(q)};
}

constexpr Need welford_update(const Query &q) {
    uint32_t count = q.is_half() ? 3 : q.reuses() ? 1 : 2;
    return q.is_newer ? Need{} : between(count * kRepeat, count * up(q.count() * kWide, kRepeat));
}

constexpr Need welford_finalize(const Query &q) {
    return q.is_newer ? exactly(2 * kRepeat + q.columns * kWide)
                      : between(4 * kRepeat, 4 * q.count() * kWide);
}

/* ---- Reductions and shapes ---- */

/* The largest power of two below `count`, or 1. */
constexpr uint32_t first_half(uint32_t count) {
    return count < 2 ? 1 : 1U << (31 - __builtin_clz(count - 1));
}

constexpr Need fold_columns(const Query &q) {
    return exactly(first_half(q.rows) * up(q.columns * q.bytes, kBlock));
}

constexpr Need matrix_sum(const Query &q) {
    if (q.has(kReusesSource))
        return {};
    if (!q.has(kLastAxis))
        return fold_columns(q);
    return exactly(q.columns * q.bytes <= kRepeat ? 0 : q.rows * first_half(q.columns) * q.bytes);
}

constexpr Need matrix_extreme(const Query &q) {
    uint32_t row = q.columns * q.bytes;
    if (q.has(kReusesSource))
        return {};
    if (!q.has(kLastAxis))
        return fold_columns(q);
    return exactly(q.rows * (row <= kBlock ? 0 : row < kRepeat ? kBlock : kRepeat));
}

/* One partial sum for each repeat. */
constexpr Need sum(const Query &q) {
    return exactly(up(up(q.columns * q.bytes, kRepeat) / kRepeat * q.bytes, kBlock));
}

constexpr Need mean(const Query &q) {
    if (q.has(kWideSums))
        return exactly(q.columns * kWide + up(up(q.columns, 64) / 64, kBlock));
    return exactly(up(up(q.columns * q.bytes, kRepeat) / kRepeat, kBlock));
}

constexpr Need running_sum(const Query &q) {
    uint32_t per_element = q.is_half() ? 6 : 8;
    if (q.has(kLastAxis))
        return {16 * q.columns * per_element, up(q.rows, 16) * q.columns * per_element};
    return exactly(q.is_half() ? q.count() * kWide : 0);
}

/* Of one column to many, or else of one row. Rows that are not whole blocks are padded first. */
constexpr Need broadcast(const Query &q) {
    uint32_t row = q.columns * q.bytes, pitch = row % kBlock ? up(row, kBlock) : 0;
    if (!q.has(kLastAxis) && !pitch)
        return exactly(kBlock);
    return {kBlock / q.bytes * (kBlock + pitch), up(q.rows, 8) * kBlock + q.rows * pitch};
}

constexpr Need pad(const Query &q) {
    return between(4 * kRepeat, 2 * kBlock * q.count());
}

} // namespace aicsim::needs

#endif
