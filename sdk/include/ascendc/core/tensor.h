/* Views of on-chip memory and of GM. */
#ifndef AICSIM_ASCENDC_CORE_TENSOR_H
#define AICSIM_ASCENDC_CORE_TENSOR_H

#include "ascendc/core/shape.h"

namespace aicsim {

/* NOLINTNEXTLINE(misc-redundant-expression): the flags are a build option */
constexpr int kElementMarks = (AIC_TENSOR_FLAGS)&AIC_AUTO_SYNC;

template <typename T> constexpr bool kFitsRegister = sizeof(T) == sizeof(Bits<T>);

template <int marks, typename T> AIC_API std::remove_cv_t<T> load(AIC_ANY T *address) {
    if constexpr (marks != 0 && kFitsRegister<T>) {
        uint64_t bits = 0;
        AIC_MARKED_LOAD(bits, address, sizeof(T), marks);
        return bit_cast<std::remove_cv_t<T>>(static_cast<Bits<T>>(bits));
    } else {
        return *(T *)address;
    }
}

template <int marks, typename T> AIC_API void store(AIC_ANY T *address, const T &value) {
    if constexpr (marks != 0 && kFitsRegister<T>)
        AIC_MARKED_STORE(address, bit_cast<Bits<T>>(value), sizeof(T), marks);
    else
        *(T *)address = value;
}

template <typename T> AIC_API T get_element(AIC_ANY T *elements, uint64_t index) {
    if constexpr (AscendC::IsHalfByteDataType<T>())
        return T{uint8_t(load<kElementMarks>(elements + index / 2).bits >> index % 2 * 4 & 15)};
    else
        return load<kElementMarks>(elements + index);
}

template <typename T, typename Value>
AIC_API void set_element(AIC_ANY T *elements, uint64_t index, const Value &value) {
    if constexpr (AscendC::IsHalfByteDataType<T>()) {
        unsigned shift = index % 2 * 4;
        unsigned other = load<kElementMarks>(elements + index / 2).bits & 0xf0 >> shift;
        store<kElementMarks>(elements + index / 2,
                             T{uint8_t(other | (AIC_BITS(value) & 15) << shift)});
    } else {
        store<kElementMarks>(elements + index, static_cast<T>(value));
    }
}

template <typename T> AIC_API T &refer_to_element(AIC_ANY T *elements, uint64_t index) {
    if constexpr (kElementMarks != 0)
        load<AIC_REFERENCE>(elements + index);
    return ((T *)elements)[index];
}

/* One block of a queue or a TBuf. */
struct Buffer {
    static constexpr int8_t kNoEvent = -1;

    uint32_t address, bytes;
    int32_t tag;
    bool is_taken;
    int8_t ready_event; /* set by EnQue and not yet waited for */
    int8_t free_event;  /* the same for FreeTensor */
    uint8_t free_route; /* the HardEvent of free_event */
};

} // namespace aicsim

namespace AscendC {

using TBufHandle = uint8_t *;
using TTagType = int32_t;

struct TBuffAddr {
    uint32_t dataLen = 0;    /* in bytes */
    uint32_t bufferAddr = 0; /* the offset in the position's buffer */
    TBufHandle bufferHandle = nullptr;
    uint8_t logicPos = uint8_t(TPosition::VECCALC);
};

template <typename T> class LocalTensor {
public:
    using PrimType = PrimT<T>;

    constexpr LocalTensor() {}
    constexpr explicit LocalTensor(const TBuffAddr &address) : address_(address) {}
    constexpr LocalTensor(TPosition position, uint32_t address, uint32_t elements)
        : address_{aicsim::bytes_of<PrimType>(elements), address, nullptr, uint8_t(position)} {}
    /* For a TensorTrait, which gives the position and the shape. */
    constexpr explicit LocalTensor(uint32_t address)
        : LocalTensor(T::tPos, address, aicsim::size_of(T().GetLayout().GetShape())) {}

    /* The offset in its buffer, which for UB is also a pointer. */
    constexpr uint64_t GetPhyAddr() const { return address_.bufferAddr; }
    constexpr uint64_t GetPhyAddr(uint32_t offset) const {
        return address_.bufferAddr + aicsim::bytes_of<PrimType>(offset);
    }
    constexpr int32_t GetPosition() const { return aic_route_by(address_.logicPos); }
    constexpr uint32_t GetLength() const { return address_.dataLen; }
    constexpr uint32_t GetSize() const { return aicsim::elements_in<PrimType>(address_.dataLen); }
    constexpr void SetSize(uint32_t elements) {
        address_.dataLen = aicsim::bytes_of<PrimType>(elements);
    }
    /* The reference's table says elements, and its example bytes. */
    constexpr void SetBufferLen(uint32_t bytes) { address_.dataLen = bytes; }

    AIC_API PrimType GetValue(uint32_t index) const {
        return aicsim::get_element(Elements(), index);
    }
    template <typename Value> AIC_API void SetValue(uint32_t index, Value value) const {
        aicsim::set_element(Elements(), index, value);
    }
    AIC_API PrimType &operator()(uint32_t index) const {
        return aicsim::refer_to_element(Elements(), index);
    }

    /* dst = src0 + src1, and the other operators of ascendc/vector. */
    template <typename Expression>
    AIC_API auto operator=(const Expression &expression) -> decltype(expression.AssignTo(*this)) {
        expression.AssignTo(*this);
    }

    constexpr LocalTensor operator[](uint32_t offset) const {
        LocalTensor rest = *this;
        uint32_t bytes = aicsim::bytes_of<PrimType>(offset);
        rest.address_.bufferAddr += bytes;
        rest.address_.dataLen -= bytes;
        return rest;
    }
    template <typename U> constexpr LocalTensor<U> ReinterpretCast() const {
        return LocalTensor<U>(address_);
    }
    template <typename U>
    constexpr void SetAddrWithOffset(const LocalTensor<U> &base, uint32_t offset) {
        address_ = base[offset].address_;
    }

    constexpr void SetAddr(const TBuffAddr &address) { address_ = address; }
    constexpr void InitBuffer(uint32_t address, uint32_t elements) {
        address_.bufferAddr = address;
        SetSize(elements);
    }
    constexpr TBuffAddr GetBufferAddr() const { return address_; }
    constexpr TBufHandle GetBufferHandle() const { return address_.bufferHandle; }

    /* The tag belongs to the queue's buffer, and so travels through the queue. */
    AIC_API void SetUserTag(TTagType tag) { Tag() = tag; }
    AIC_API TTagType GetUserTag() const { return Tag(); }

    AIC_API void SetShapeInfo(const ShapeInfo &info) {
        shape_ = aicsim::ShapeTable::get().add(info);
    }
    AIC_API ShapeInfo GetShapeInfo() const { return aicsim::ShapeTable::get().find(shape_); }

    [[no_unique_address]] TBuffAddr address_;

private:
    AIC_API PrimType *Elements() const { return reinterpret_cast<PrimType *>(GetPhyAddr()); }
    AIC_API TTagType &Tag() const {
        if (!address_.bufferHandle)
            AIC_FAIL(ILLEGAL, "only a tensor from a TQue or a TBuf has a user tag");
        return reinterpret_cast<aicsim::Buffer *>(address_.bufferHandle)->tag;
    }

    uint8_t shape_ = 0;
};

enum CacheRwMode { READ = 1, WRITE = 2, RW = 3 };

enum class CacheMode : uint8_t {
    CACHE_MODE_DISABLE = 0,
    CACHE_MODE_NORMAL = 1,
    CACHE_MODE_LAST = 2,
    CACHE_MODE_PERSISTENT = 4
};

template <typename T> class GlobalTensor {
public:
    using PrimType = PrimT<T>;

    constexpr GlobalTensor() {}

    constexpr void SetGlobalBuffer(__gm__ PrimType *buffer, uint64_t elements = kNoSize) {
        address_ = buffer;
        elements_ = elements;
    }

    constexpr __gm__ PrimType *GetPhyAddr() const { return address_; }
    constexpr __gm__ PrimType *GetPhyAddr(uint64_t offset) const {
        return address_ + (IsHalfByteDataType<PrimType>() ? offset / 2 : offset);
    }

    AIC_API uint64_t GetSize() const {
        if (elements_ != kNoSize)
            return elements_;
        AIC_WARN(ILLEGAL, "GetSize returns 0, because SetGlobalBuffer was given no size");
        return 0;
    }

    AIC_API PrimType GetValue(uint64_t index) const { return aicsim::get_element(address_, index); }
    AIC_API void SetValue(uint64_t index, PrimType value) const {
        aicsim::set_element(address_, index, value);
    }
    AIC_API PrimType &operator()(uint64_t index) const {
        return aicsim::refer_to_element(address_, index);
    }

    constexpr GlobalTensor operator[](uint64_t offset) const {
        GlobalTensor rest = *this;
        rest.SetGlobalBuffer(GetPhyAddr(offset),
                             elements_ == kNoSize ? kNoSize : elements_ - offset);
        return rest;
    }

    template <typename U> AIC_API GlobalTensor<U> ReinterpretCast() const {
        GlobalTensor<U> cast;
        uint64_t elements = aicsim::elements_in<PrimT<U>>(aicsim::bytes_of<PrimType>(elements_));
        cast.SetGlobalBuffer((__gm__ PrimT<U> *)address_,
                             elements_ == kNoSize ? kNoSize : elements);
        cast.l2_ = l2_;
        return cast;
    }

    template <CacheRwMode = CacheRwMode::RW> constexpr void SetL2CacheHint(CacheMode mode) {
        l2_ = mode == CacheMode::CACHE_MODE_DISABLE ? AIC_L2_BYPASS : AIC_L2_NORMAL;
    }
    /* The aic_l2_policy of the instructions that are issued for this tensor. */
    constexpr uint8_t GetL2Policy() const { return l2_; }

    AIC_API void SetShapeInfo(const ShapeInfo &info) {
        shape_ = aicsim::ShapeTable::get().add(info);
    }
    AIC_API ShapeInfo GetShapeInfo() const { return aicsim::ShapeTable::get().find(shape_); }

    __gm__ PrimType *address_ = nullptr;

private:
    template <typename U> friend class GlobalTensor;
    static constexpr uint64_t kNoSize = UINT64_MAX;

    uint64_t elements_ = kNoSize;
    uint8_t l2_ = AIC_L2_NORMAL;
    uint8_t shape_ = 0;
};

} // namespace AscendC

namespace aicsim {

using AscendC::GlobalTensor;
using AscendC::LocalTensor;

/* Error paths call this. Left out of line there, it would keep every tensor in memory. */
template <typename T> AIC_API Hardware hardware_of(const LocalTensor<T> &tensor) {
    return AscendC::GetPhyType(TPosition(tensor.GetPosition()));
}

} // namespace aicsim

#endif
