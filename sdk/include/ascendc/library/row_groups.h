/* Works through a matrix in f32, as many rows at a time as the scratch space holds. */
#ifndef AICSIM_ASCENDC_LIBRARY_ROW_GROUPS_H
#define AICSIM_ASCENDC_LIBRARY_ROW_GROUPS_H

#include "ascendc/library/rows.h"

namespace aicsim {

/* A number for each row of the group, which fills a block. */
using Statistic = LocalTensor<float>;

/* How the caller keeps a number for each row. */
enum class Spacing { kBlocks, kDense };

/* for (RowGroups<T> group(...); group.next();)
 *
 * T is the type of the caller's matrices, which are row-major, or with `kIsNz` are columns of
 * 16-element fractals. */
template <typename T, bool kIsNz = false> class RowGroups {
public:
    static constexpr bool kWorksInPlace = std::is_same_v<T, float> && !kIsNz;

    /* Only the first `live` columns count in a reduction. A reduction overwrites the first `brief`
     * statistics, which lie where it folds the rows. */
    AIC_API RowGroups(const char *call, Scratch scratch, Extent whole, uint32_t live,
                      uint32_t matrices, uint32_t statistics, uint32_t brief = 0)
        : call_(call), whole_(whole), live_(live), brief_count_(brief), rest_(scratch) {
        matrices += !kWorksInPlace;
        uint32_t least = matrices * whole.columns * sizeof(float) + statistics * AIC_BLOCK_BYTES;
        scratch.require(call, least);
        uint32_t per_row = least + AIC_BLOCK_BYTES,
                 folding = least + AIC_REPEAT_BYTES - brief * AIC_BLOCK_BYTES;
        if (brief && live > kRepeatLanes<float> && scratch.left() >= folding)
            per_row = folding;
        size_ = round_up(whole.rows, 8);
        if (size_ * per_row > scratch.left()) {
            size_ = scratch.left() / per_row;
            size_ = size_ == 0 ? 1 : size_ > 8 ? size_ / 8 * 8 : size_;
        }
        matrices_ = rest_.take<float>(matrices * size_ * whole.columns);
        statistics_ = rest_.take<float>((statistics - brief) * size_ * 8);
        Scratch last = rest_;
        spare_ = last.take<float>(last.left() > brief * size_ * AIC_BLOCK_BYTES ? size_ * 8 : 0);
        brief_ = last.take<float>(brief * size_ * 8);
    }

    AIC_API bool next() {
        first_ += rows_;
        rows_ = kHasVector ? lesser(size_, whole_.rows - first_) : 0;
        if (rows_ == 0)
            vector_barrier();
        return rows_ > 0;
    }

    constexpr uint32_t first() const { return first_; }
    constexpr Extent extent() const { return {rows_, whole_.columns}; }
    constexpr Statistic statistic(uint32_t which) const {
        return which < brief_count_ ? brief_[which * size_ * 8]
                                    : statistics_[(which - brief_count_) * size_ * 8];
    }
    constexpr Rows<float> matrix(uint32_t which) const {
        return {matrices_[(which + !kWorksInPlace) * size_ * whole_.columns], whole_.columns};
    }

    /* Where to compute what store() will put in `dst`. */
    constexpr Rows<float> work(const LocalTensor<T> &dst) const {
        if constexpr (kWorksInPlace)
            return part(dst);
        else
            return {matrices_, whole_.columns};
    }

    /* The group's rows of `src`: where they are if possible, and otherwise copied to `room`. */
    AIC_API Rows<float> load(const LocalTensor<T> &src, Rows<float> room) const {
        if constexpr (kWorksInPlace)
            return part(src);
        for (uint32_t column = 0; column < whole_.columns; column += width())
            convert({rows_, width()}, room.from(0, column), part(src, column));
        return room;
    }

    AIC_API void store(const LocalTensor<T> &dst, Rows<float> result) const {
        for (uint32_t column = 0; column < whole_.columns; column += width())
            convert({rows_, width()}, part(dst, column), result.from(0, column));
    }

    template <typename S>
    AIC_API void load(const Statistic &dst, const LocalTensor<S> &src, Spacing spacing) const {
        if (spacing == Spacing::kBlocks)
            return convert({rows_, 8}, blocks(dst), blocks(src).from(first_));
        Rows<S> spread_out = blocks(as<S>(sizeof(S) == sizeof(float) ? dst : spare()));
        spread(spread_out, src[first_], rows_);
        convert({rows_, 8}, blocks(dst), spread_out);
    }

    /* The group's part of `src`: where it is if possible, and otherwise copied to `room`. */
    template <typename S>
    AIC_API Statistic view(const LocalTensor<S> &src, const Statistic &room,
                           Spacing spacing) const {
        if (std::is_same_v<S, float> && spacing == Spacing::kBlocks)
            return as<float>(src)[first_ * 8];
        load(room, src, spacing);
        return room;
    }

    template <typename S>
    AIC_API void store(const LocalTensor<S> &dst, const Statistic &src, Spacing spacing) const {
        if (std::is_same_v<S, float> && spacing == Spacing::kBlocks)
            return each<AIC_OP_vmuls>(rows_ * 8, as<float>(dst)[first_ * 8], src, 1);
        if (spacing == Spacing::kBlocks)
            return convert({rows_, kBlockLanes<S>}, blocks(dst).from(first_),
                           Rows<float>(src, 8, sizeof(S) < sizeof(float)));
        Rows<S> narrowed = blocks(as<S>(sizeof(S) == sizeof(float) ? src : spare()));
        convert({rows_, 8}, narrowed, blocks(src));
        reduce_rows<AIC_OP_vcmax>({rows_, 1}, dst[first_], narrowed, Bytes());
    }

    template <aic_operation reduction>
    AIC_API void reduce(const Statistic &dst, Rows<float> src) const {
        reduce<reduction>(dst, src, live_);
    }
    template <aic_operation reduction>
    AIC_API void reduce(const Statistic &dst, Rows<float> src, uint32_t columns) const {
        LocalTensor<float> dense = size_ == 1 ? dst : spare_;
        reduce_rows<reduction>({rows_, columns}, dense, src, rest_);
        spread(blocks(dst), dense, lesser(round_up(rows_, 8), size_));
    }

    /* The same by two passes over each row in turn, which overwrite the first matrix. */
    AIC_API void sum_row_by_row(const Statistic &dst, Rows<float> src) const {
        LocalTensor<float> dense = size_ == 1 ? dst : spare_;
#pragma nounroll
        for (uint32_t row = 0; row < rows_; row++) {
            vector_barrier();
            reduce_in_passes(AIC_OP_vcadd, dense[row], src.tensor(row), matrix(0).tensor(row),
                             live_);
        }
        spread(blocks(dst), dense, lesser(round_up(rows_, 8), size_));
    }

    /* Arithmetic on statistics, where `b` may be a number, and on matrices. */
    template <aic_operation operation, typename Operand = int>
    AIC_API void apply(const Statistic &dst, const Statistic &a, const Operand &b = 0) const {
        each<operation>(rows_ * 8, dst, a, b);
    }
    template <aic_operation operation>
    AIC_API void apply(Rows<float> dst, Rows<float> a, Rows<float> b) const {
        combine<operation>(extent(), dst, a, b);
    }
    template <aic_operation operation>
    AIC_API void apply(Rows<float> dst, Rows<float> a, const Statistic &b) const {
        combine<operation>(extent(), dst, a, per_row(b));
    }
    template <aic_operation operation>
    AIC_API void apply(Rows<float> dst, Rows<float> a, float value = 0) const {
        transform<operation>(extent(), dst, a, value);
    }

private:
    template <typename S> static constexpr Rows<S> blocks(const LocalTensor<S> &tensor) {
        return {tensor, kBlockLanes<S>};
    }
    constexpr uint32_t width() const { return kIsNz ? 16 : whole_.columns; }
    constexpr Rows<T> part(const LocalTensor<T> &tensor, uint32_t column = 0) const {
        return {tensor[column * whole_.rows + first_ * width()], width()};
    }
    AIC_API Statistic spare() const {
        if (spare_.GetSize() == 0)
            AIC_FAIL(CAPACITY, "%s needs 32 more bytes of scratch space", call_);
        return spare_;
    }

    const char *call_;
    Extent whole_;
    uint32_t live_, brief_count_, size_, first_ = 0, rows_ = 0;
    LocalTensor<float> matrices_, statistics_, brief_, spare_;
    Scratch rest_;
};

} // namespace aicsim

#endif
