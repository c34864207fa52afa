/* What a Matmul object asks of the cube core. A request says everything, so that it can be sent
 * from another core, and the cube core keeps nothing but caches. */
#ifndef AICSIM_ASCENDC_MATMUL_REQUEST_H
#define AICSIM_ASCENDC_MATMUL_REQUEST_H

#include "ascendc/matmul/types.h"

namespace aicsim::mm {

/* A factor is a set of lines along K: the rows of A, or the columns of B. */
enum Side { kLeft, kRight };
constexpr Side kSides[] = {kLeft, kRight};

/* What matters of a tiling. The arrays are by Side. */
struct Plan {
    uint16_t base[2], base_k;
    uint16_t depth[2], step[2], step_k[2];
    uint8_t scale_factor[2];
    bool moves_across; /* along N first */
    bool doubles_l0, doubles_l0c;
};

enum class Place : uint8_t { kNowhere, kGm, kL1, kUb, kConstant };

struct Matrix {
    uint64_t address; /* or the bits of a constant, repeated */
    uint32_t pitch;   /* ND: the elements in a row. NZ: the rows in a column of fractals */
    Place place;
    bool has_k_rows; /* it is stored as [K, lines], and is transposed on its way to L0 */
    uint8_t l2;
};

enum class Scaling : uint8_t { kNone, kTile, kColumn };
enum class Rounding : uint8_t { kAsSet, kFull, kHf32Even, kHf32Away };

struct Problem {
    Matrix factors[2];
    Matrix extras[2]; /* the factors' MX scales, or the indices of a sparse B */
    Matrix bias, quant;
    uint32_t lines[2], k;
    Scaling scaling; /* with kTile, quant's address is the word itself */
    Rounding rounding;
    uint64_t user_info;
    uint64_t user_data[4];
};

/* A tile of C, and with partial output the step along K that it has reached. */
struct Tile {
    uint32_t at[2], step;
};

/* Where tiles go: to their place in a matrix, or each to a place of its own. */
enum class Packing : uint8_t { kInPlace, kEveryBase, kTight };

struct Output {
    uint64_t address;
    uint32_t pitch; /* of kInPlace: ND's elements in a row, or the rows of the other formats */
    Place place;
    Packing packing;
    uint8_t atomic; /* 0, or 1 to 3 for add, max and min */
    uint8_t l2;
    uint8_t sub_block; /* whose UB */
    bool is_staged;    /* on its way to UB through GM */
};

/* Matrix i is at i / group * group_stride + i % group * stride, in bytes. */
struct BatchWalk {
    uint64_t stride, group_stride;
    uint32_t group;
    uint32_t share; /* how many products in a row use the same matrix */

    constexpr uint64_t offset_of(uint32_t product) const {
        uint32_t index = product / share;
        return index / group * group_stride + index % group * stride;
    }
};

struct Batch {
    BatchWalk factors[2], result;
    uint32_t products;
};

enum class Task : uint8_t { kMultiply, kStore, kAll, kBatch, kEnd, kCopyToL1, kTiling, kQuit };

struct Request {
    Task task;
    uint8_t object, client;
    bool accumulates;
    bool is_joint, tells_consumed;
    uint32_t pass;        /* changes whenever the inputs may have */
    uint32_t reply_every; /* tiles or products; the last also gets a reply. 0 for none */
    uint32_t l1_taken;    /* by the kernel's own buffers */
    Tile tile;
    Plan plan;
    Problem problem;
    Output output;
};

/* A request with all that it may need. Only as much of it is sent as its task reads. */
struct LongRequest : Request {
    union {
        Batch batch;
        aic_block_copy bursts;
        aic_nz_copy rows;
    };
    bool copies_rows;
};

constexpr uint32_t tiles_along(const Request &request, Side side) {
    return parts(request.problem.lines[side], request.plan.base[side]);
}

constexpr uint32_t extent_of(const Request &request, const Tile &tile, Side side) {
    uint32_t base = request.plan.base[side];
    return lesser(base, request.problem.lines[side] - tile.at[side] * base);
}

/* With M first: groups of stepN columns, then the rows, then the columns of the group. */
constexpr bool step_to_next_tile(const Request &request, Tile &tile) {
    Side along = request.plan.moves_across ? kRight : kLeft, grouped = Side(1 - along);
    uint32_t group = request.plan.step[grouped], tiles = tiles_along(request, grouped);
    uint32_t first = tile.at[grouped] / group * group;
    if (++tile.at[grouped] < lesser(first + group, tiles))
        return true;
    tile.at[grouped] = first;
    if (++tile.at[along] < tiles_along(request, along))
        return true;
    tile.at[along] = 0;
    tile.at[grouped] = first + group;
    return tile.at[grouped] < tiles;
}

/* Moves to what the next Iterate computes, if there is any. All start at Tile{}. */
template <class Spec> constexpr bool advance(const Request &request, Tile &tile) {
    if (Spec::kConfig.isPartialOutput &&
        ++tile.step < parts(request.problem.k, request.plan.base_k))
        return true;
    tile.step = 0;
    while (step_to_next_tile(request, tile)) {
        bool is_skipped = Spec::kPolicy == Policy::kUpper
                              ? tile.at[kLeft] > tile.at[kRight]
                              : Spec::kPolicy == Policy::kLower && tile.at[kLeft] < tile.at[kRight];
        if (!is_skipped)
            return true;
    }
    return false;
}

constexpr bool is_empty(const Problem &problem) {
    return !problem.lines[kLeft] || !problem.lines[kRight] || !problem.k;
}

/* The bytes that a tile of C takes in an output: `count` runs, `stride` apart. */
struct Window {
    uint64_t offset, stride;
    uint32_t count, bytes;
    uint32_t rows, columns, pitch; /* as they are written */

    constexpr uint64_t span() const { return (count - 1) * stride + bytes; }
};

/* How a product's results are laid out. */
template <class Spec> struct ResultLayout {
    static constexpr CubeFormat kFormat = Spec::C::format;
    static constexpr bool kIsNz = kFormat == CubeFormat::NZ;
    static constexpr bool kIsDn = kFormat == CubeFormat::COLUMN_MAJOR;
    static constexpr uint32_t kBytes = sizeof(typename Spec::Result);
    static constexpr bool kSplitsChannels =
        kIsNz && kBytes == 4 && Spec::kConfig.isEnableChannelSplit;
    /* The columns in a fractal of NZ. */
    static constexpr uint32_t kGroup =
        kSplitsChannels || kBytes == 1 ? AIC_BLOCK_BYTES / kBytes : kSide;
    static constexpr uint32_t kColumnUnit = kIsNz ? lesser(kGroup, kSide)
                                            : kFormat == CubeFormat::ND_ALIGN
                                                ? AIC_BLOCK_BYTES / kBytes
                                                : 1;

    /* The pitch of a matrix that holds nothing else. */
    static constexpr uint32_t tight_pitch(uint32_t rows, uint32_t columns) {
        return kIsNz ? padded(rows, kSide) : kIsDn ? rows : padded(columns, kColumnUnit);
    }

    static constexpr Window window(uint64_t row, uint64_t column, uint32_t rows, uint32_t columns,
                                   uint32_t pitch) {
        columns = padded(columns, kColumnUnit);
        uint64_t step = uint64_t(pitch) * kBytes;
        if (kIsNz)
            return {column * step + row * kGroup * kBytes,
                    kGroup * step,
                    parts(columns, kGroup),
                    rows * kGroup * kBytes,
                    rows,
                    columns,
                    pitch};
        if (kIsDn)
            return {
                column * step + row * kBytes, step, columns, rows * kBytes, rows, columns, pitch};
        return {row * step + column * kBytes, step, rows, columns * kBytes, rows, columns, pitch};
    }

    /* The same, but only one vector core's half if it goes to UB under a policy that splits it.
     * With no pitch, it is alone. */
    static constexpr Window share_of(bool is_for_ub, uint64_t row, uint64_t column, uint32_t rows,
                                     uint32_t columns, uint32_t pitch) {
        if (is_for_ub && Spec::kPolicy == Policy::kSplitRows) {
            rows = parts(rows, 2);
            row /= 2;
        } else if (is_for_ub && Spec::kPolicy == Policy::kSplitColumns) {
            columns = padded(columns, 2 * kSide) / 2;
            column /= 2;
        }
        return pitch ? window(row, column, rows, columns, pitch)
                     : window(0, 0, rows, columns, tight_pitch(rows, columns));
    }

    static constexpr Window window(const Request &request, const Output &output, const Tile &tile) {
        return share_of(output.place == Place::kUb, tile.at[kLeft] * request.plan.base[kLeft],
                        tile.at[kRight] * request.plan.base[kRight],
                        extent_of(request, tile, kLeft), extent_of(request, tile, kRight),
                        output.packing == Packing::kInPlace ? output.pitch : 0);
    }

    /* From a tile to the next one, in an output that holds several. */
    static constexpr uint64_t spacing(const Request &request, const Output &output,
                                      const Tile &tile) {
        if (output.packing == Packing::kInPlace)
            return 0;
        if (output.packing == Packing::kEveryBase)
            return uint64_t(request.plan.base[kLeft]) * request.plan.base[kRight] * kBytes;
        Window place = window(request, output, tile);
        return place.count * place.stride;
    }
};

} // namespace aicsim::mm

#endif
