/* Shapes and layouts, which a tensor may carry. */
#ifndef AICSIM_ASCENDC_CORE_SHAPE_H
#define AICSIM_ASCENDC_CORE_SHAPE_H

#include "ascendc/core/position.h"
#include "ascendc/library/configs.h"

namespace AscendC {

constexpr int32_t K_MAX_DIM = 8;

struct ShapeInfo {
    constexpr ShapeInfo() {}
    constexpr ShapeInfo(uint8_t dims, const uint32_t sizes[], uint8_t originalDims,
                        const uint32_t originalSizes[], DataFormat format)
        : shapeDim(dims), originalShapeDim(originalDims), dataFormat(format) {
        for (int i = 0; i < dims && i < K_MAX_DIM; i++)
            shape[i] = sizes[i];
        for (int i = 0; i < originalDims && i < K_MAX_DIM; i++)
            originalShape[i] = originalSizes[i];
    }
    constexpr ShapeInfo(uint8_t dims, const uint32_t sizes[], DataFormat format = DataFormat::ND)
        : ShapeInfo(dims, sizes, dims, sizes, format) {}

    uint8_t shapeDim = 0;
    uint8_t originalShapeDim = 0;
    uint32_t shape[K_MAX_DIM] = {};
    uint32_t originalShape[K_MAX_DIM] = {};
    DataFormat dataFormat = DataFormat::ND;
};

constexpr int GetShapeSize(const ShapeInfo &info) {
    int size = info.shapeDim > 0;
    for (int i = 0; i < info.shapeDim; i++)
        size *= int(info.shape[i]);
    return size;
}

template <typename... Sizes> using Shape = Std::tuple<Sizes...>;
template <typename... Steps> using Stride = Std::tuple<Steps...>;
template <typename... Indices> using Coord = Std::tuple<Indices...>;

template <typename... Sizes> constexpr Shape<Sizes...> MakeShape(const Sizes &...sizes) {
    return {sizes...};
}

template <typename... Steps> constexpr Stride<Steps...> MakeStride(const Steps &...steps) {
    return {steps...};
}

template <typename... Indices> constexpr Coord<Indices...> MakeCoord(const Indices &...indices) {
    return {indices...};
}

} // namespace AscendC

namespace aicsim {

/* The elements of a shape, whose sizes may be nested. */
template <typename Shape> constexpr int64_t size_of(const Shape &shape) {
    if constexpr (!AscendC::Std::is_tuple_v<Shape>)
        return shape;
    else if constexpr (AscendC::Std::tuple_size_v<Shape> == 0)
        return 1;
    else
        return size_of(shape.head) * size_of(shape.tail);
}

/* Tensors stay small by naming their shape with a number: 0 for none, or one past its place here.
 */
class ShapeTable {
public:
    AIC_API static ShapeTable &get() {
        static ShapeTable table;
        return table;
    }

    __aicore__ uint8_t add(const AscendC::ShapeInfo &info) {
        for (uint8_t number = count_; number > 0; number--)
            if (same(shapes_[number - 1], info))
                return number;
        if (count_ == kCapacity)
            AIC_FAIL(CAPACITY, "SetShapeInfo was given more than %d different shapes", kCapacity);
        shapes_[count_] = info;
        return ++count_;
    }

    AIC_API AscendC::ShapeInfo find(uint8_t number) const {
        return number ? shapes_[number - 1] : AscendC::ShapeInfo();
    }

private:
    static constexpr int kCapacity = UINT8_MAX;

    static constexpr bool same(const AscendC::ShapeInfo &a, const AscendC::ShapeInfo &b) {
        for (int i = 0; i < AscendC::K_MAX_DIM; i++)
            if (a.shape[i] != b.shape[i] || a.originalShape[i] != b.originalShape[i])
                return false;
        return a.shapeDim == b.shapeDim && a.originalShapeDim == b.originalShapeDim &&
               a.dataFormat == b.dataFormat;
    }

    AscendC::ShapeInfo shapes_[kCapacity];
    uint8_t count_ = 0;
};

} // namespace aicsim

namespace AscendC {

/* A single index into a nested shape is split with the first dimension changing fastest. */
template <typename C, typename ShapeType, typename StrideType>
constexpr int64_t Crd2Idx(const C &coord, const ShapeType &shape, const StrideType &stride) {
    if constexpr (!Std::is_tuple_v<ShapeType>)
        return int64_t(coord) * stride;
    else if constexpr (Std::tuple_size_v<ShapeType> == 0)
        return 0;
    else if constexpr (Std::is_tuple_v<C>)
        return Crd2Idx(coord.head, shape.head, stride.head) +
               Crd2Idx(coord.tail, shape.tail, stride.tail);
    else if constexpr (Std::tuple_size_v<ShapeType> == 1)
        return Crd2Idx(coord, shape.head, stride.head);
    else
        return Crd2Idx(coord % aicsim::size_of(shape.head), shape.head, stride.head) +
               Crd2Idx(coord / aicsim::size_of(shape.head), shape.tail, stride.tail);
}

template <typename ShapeType, typename StrideType> class Layout {
public:
    constexpr Layout(const ShapeType &shape = {}, const StrideType &stride = {})
        : parts_(shape, stride) {}
    constexpr auto &layout() { return parts_; }
    constexpr auto &layout() const { return parts_; }
    constexpr auto &GetShape() { return Std::get<0>(parts_); }
    constexpr auto &GetShape() const { return Std::get<0>(parts_); }
    constexpr auto &GetStride() { return Std::get<1>(parts_); }
    constexpr auto &GetStride() const { return Std::get<1>(parts_); }
    template <typename C> constexpr int64_t operator()(const C &coord) const {
        return Crd2Idx(coord, GetShape(), GetStride());
    }

private:
    Std::tuple<ShapeType, StrideType> parts_;
};

template <typename T> struct is_layout : FalseType {};
template <typename A, typename B> struct is_layout<Layout<A, B>> : TrueType {};

template <typename A, typename B>
constexpr Layout<A, B> MakeLayout(const A &shape, const B &stride) {
    return {shape, stride};
}

template <typename C, typename A, typename B>
constexpr int64_t Crd2Idx(const C &coord, const Layout<A, B> &layout) {
    return layout(coord);
}

template <typename T, TPosition position = TPosition::GM,
          typename LayoutType = Layout<Shape<>, Stride<>>>
struct TensorTrait {
    using LiteType = T;
    using LiteLayoutType = LayoutType;
    static constexpr TPosition tPos = position;

    constexpr TensorTrait(const LayoutType &layout = {}) : layout_(layout) {}
    constexpr LayoutType &GetLayout() { return layout_; }
    constexpr const LayoutType &GetLayout() const { return layout_; }
    constexpr void SetLayout(const LayoutType &layout) { layout_ = layout; }

private:
    LayoutType layout_;
};

template <typename T, TPosition position, typename LayoutType>
constexpr auto MakeTensorTrait(const LayoutType &layout) {
    return TensorTrait<T, position, LayoutType>(layout);
}

template <typename T> struct is_tensorTrait : FalseType {
    using Element = T;
};
template <typename T, TPosition position, typename LayoutType>
struct is_tensorTrait<TensorTrait<T, position, LayoutType>> : TrueType {
    using Element = T;
};

template <typename T> constexpr bool is_tensorTrait_v = is_tensorTrait<T>::value;

/* The element type of a tensor of T. */
template <typename T> using PrimT = typename is_tensorTrait<T>::Element;

} // namespace AscendC

#endif
