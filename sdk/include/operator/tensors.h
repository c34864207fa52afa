/* Shapes, tensors, attributes and tiling bytes, as host code sees them. */
#ifndef AICSIM_OPERATOR_TENSORS_H
#define AICSIM_OPERATOR_TENSORS_H

#include "operator/graph.h"

#include <cstring>
#include <memory>

namespace aicsim {

/* What shapes and strides share. */
class dimensions {
public:
    static constexpr size_t kMaxDimNum = 25;
    static constexpr int64_t kInvalidDimValue = INT64_MIN;

    dimensions() = default;
    dimensions(std::initializer_list<int64_t> values) {
        for (int64_t value : values)
            append(value);
    }

    size_t GetDimNum() const { return rank_; }
    void SetDimNum(size_t rank) { rank_ = rank, has_stated_rank_ = true; }
    int64_t &operator[](size_t axis) { return values_[axis]; }
    const int64_t &operator[](size_t axis) const { return values_[axis]; }
    bool operator==(const dimensions &other) const {
        return rank_ == other.rank_ && !memcmp(values_, other.values_, rank_ * sizeof *values_);
    }
    bool operator!=(const dimensions &other) const { return !(*this == other); }

protected:
    int64_t get(size_t axis) const { return axis < kMaxDimNum ? values_[axis] : kInvalidDimValue; }
    void set(size_t axis, int64_t value) {
        if (axis >= kMaxDimNum)
            return;
        values_[axis] = value;
        /* As in the vendor's, the size just past a stated rank does not count. Code that states
         * none finds an output of the right rank on a device. */
        rank_ = axis < rank_ ? rank_ : axis + !has_stated_rank_;
    }
    void append(int64_t value) {
        if (rank_ < kMaxDimNum)
            values_[rank_++] = value;
    }

private:
    size_t rank_ = 0;
    bool has_stated_rank_ = false;
    int64_t values_[kMaxDimNum] = {};
};

} // namespace aicsim

namespace gert {

struct Shape : aicsim::dimensions {
    using dimensions::dimensions;

    bool IsScalar() const { return GetDimNum() == 0; }
    void SetScalar() { SetDimNum(0); }
    int64_t GetDim(size_t axis) const { return get(axis); }
    void SetDim(size_t axis, int64_t size) { set(axis, size); }
    Shape &AppendDim(int64_t size) { return append(size), *this; }
    int64_t GetShapeSize() const;
};

struct Stride : aicsim::dimensions {
    using dimensions::dimensions;

    int64_t GetStride(size_t axis) const { return get(axis); }
    void SetStride(size_t axis, int64_t step) { set(axis, step); }
    Stride &AppendStride(int64_t step) { return append(step), *this; }
};

/* The origin is what the tensor means, and the storage how it lies in memory. */
class StorageShape {
public:
    StorageShape() = default;
    StorageShape(std::initializer_list<int64_t> origin, std::initializer_list<int64_t> storage)
        : origin_(origin), storage_(storage) {}

    const Shape &GetShape() const { return origin_; }
    const Shape &GetOriginShape() const { return origin_; }
    const Shape &GetStorageShape() const { return storage_; }
    Shape &MutableShape() { return origin_; }
    Shape &MutableOriginShape() { return origin_; }
    Shape &MutableStorageShape() { return storage_; }
    bool operator==(const StorageShape &other) const {
        return origin_ == other.origin_ && storage_ == other.storage_;
    }
    bool operator!=(const StorageShape &other) const { return !(*this == other); }

private:
    Shape origin_, storage_;
};

struct ExpandDimsType {};

class StorageFormat {
public:
    StorageFormat() = default;
    StorageFormat(ge::Format origin, ge::Format storage, const ExpandDimsType &)
        : origin_(origin), storage_(storage) {}

    ge::Format GetOriginFormat() const { return origin_; }
    ge::Format GetStorageFormat() const { return storage_; }
    void SetOriginFormat(ge::Format format) { origin_ = format; }
    void SetStorageFormat(ge::Format format) { storage_ = format; }
    bool operator==(const StorageFormat &other) const {
        return origin_ == other.origin_ && storage_ == other.storage_;
    }
    bool operator!=(const StorageFormat &other) const { return !(*this == other); }

private:
    ge::Format origin_ = ge::FORMAT_ND, storage_ = ge::FORMAT_ND;
};

class CompileTimeTensorDesc : public StorageFormat {
public:
    const StorageFormat &GetFormat() const { return *this; }
    StorageFormat &MutableFormat() { return *this; }
    ge::DataType GetDataType() const { return type_; }
    void SetDataType(ge::DataType type) { type_ = type; }

private:
    ge::DataType type_ = ge::DT_UNDEFINED;
};

enum TensorPlacement { kOnDeviceHbm, kOnHost, kFollowing };
using TensorAddress = void *;

struct TensorData {
    TensorAddress address = nullptr;

    TensorAddress GetAddr() const { return address; }
    TensorPlacement GetPlacement() const { return address ? kOnHost : kOnDeviceHbm; }
};

/* It has data only if the operator has declared that it depends on the values. */
class Tensor : public CompileTimeTensorDesc {
public:
    Tensor() = default;
    Tensor(const StorageShape &shape, const StorageFormat &format, TensorPlacement,
           ge::DataType type, TensorAddress data)
        : Tensor(shape, format, type) {
        data_.address = data;
    }
    Tensor(const StorageShape &shape, const StorageFormat &format, ge::DataType type)
        : shape_(shape) {
        MutableFormat() = format;
        SetDataType(type);
    }

    const StorageShape &GetShape() const { return shape_; }
    StorageShape &GetShape() { return shape_; }
    const Shape &GetOriginShape() const { return shape_.GetOriginShape(); }
    const Shape &GetStorageShape() const { return shape_.GetStorageShape(); }
    Shape &MutableOriginShape() { return shape_.MutableOriginShape(); }
    Shape &MutableStorageShape() { return shape_.MutableStorageShape(); }
    int64_t GetShapeSize() const { return GetStorageShape().GetShapeSize(); }
    size_t GetSize() const { return ge::GetSizeInBytes(GetShapeSize(), GetDataType()); }

    const TensorData &GetTensorData() const { return data_; }
    TensorData &MutableTensorData() { return data_; }
    TensorPlacement GetPlacement() const { return data_.GetPlacement(); }
    const void *GetAddr() const { return data_.address; }
    void *GetAddr() { return data_.address; }
    template <typename T> const T *GetData() const { return static_cast<const T *>(GetAddr()); }
    template <typename T> T *GetData() { return static_cast<T *>(GetAddr()); }

private:
    StorageShape shape_;
    TensorData data_;
};

template <typename T> class Range {
public:
    Range() = default;
    explicit Range(T *both) : min_(both), max_(both) {}
    Range(T *min, T *max) : min_(min), max_(max) {}

    const T *GetMin() const { return min_; }
    const T *GetMax() const { return max_; }
    T *GetMin() { return min_; }
    T *GetMax() { return max_; }
    void SetMin(T *min) { min_ = min; }
    void SetMax(T *max) { max_ = max; }

private:
    T *min_ = nullptr, *max_ = nullptr;
};
using TensorRange = Range<Tensor>;

/* A head that its elements follow in memory. */
class ContinuousVector {
public:
    template <typename T> static std::unique_ptr<uint8_t[]> Create(size_t capacity) {
        std::unique_ptr<uint8_t[]> bytes(
            new uint8_t[sizeof(ContinuousVector) + capacity * sizeof(T)]());
        reinterpret_cast<ContinuousVector *>(bytes.get())->capacity_ = capacity;
        return bytes;
    }

    size_t GetSize() const { return size_; }
    size_t GetCapacity() const { return capacity_; }
    ge::graphStatus SetSize(size_t size) {
        return size <= capacity_ ? (size_ = size, ge::GRAPH_SUCCESS) : ge::GRAPH_FAILED;
    }
    const void *GetData() const { return this + 1; }
    void *MutableData() { return this + 1; }

private:
    size_t capacity_, size_;
};

template <typename T> struct TypedContinuousVector : ContinuousVector {
    const T *GetData() const { return static_cast<const T *>(ContinuousVector::GetData()); }
    T *MutableData() { return static_cast<T *>(ContinuousVector::MutableData()); }
};

struct ContinuousVectorVector : private TypedContinuousVector<const ContinuousVector *> {
    using ContinuousVector::GetSize;
    const ContinuousVector *Get(size_t index) const {
        return index < GetSize() ? GetData()[index] : nullptr;
    }
};

struct RuntimeAttrs {
    std::vector<const void *> values;

    size_t GetAttrNum() const { return values.size(); }
    template <typename T> const T *GetAttrPointer(size_t index) const {
        return static_cast<const T *>(index < values.size() ? values[index] : nullptr);
    }
#define AIC_GETTER(name, ...) \
    const __VA_ARGS__ *Get##name(size_t index) const { return GetAttrPointer<__VA_ARGS__>(index); }
    AIC_GETTER(Int, int64_t)
    AIC_GETTER(Float, float)
    AIC_GETTER(Bool, bool)
    AIC_GETTER(Str, char)
    AIC_GETTER(ListInt, TypedContinuousVector<int64_t>)
    AIC_GETTER(ListFloat, TypedContinuousVector<float>)
    AIC_GETTER(ListListInt, ContinuousVectorVector)
    AIC_GETTER(ListListFloat, ContinuousVectorVector)
#undef AIC_GETTER
};

class TilingData {
public:
    void Init(size_t capacity, void *data) { capacity_ = capacity, data_ = data; }
    size_t GetCapacity() const { return capacity_; }
    size_t GetDataSize() const { return size_; }
    void SetDataSize(size_t bytes) { size_ = bytes; }
    void *GetData() { return data_; }
    const void *GetData() const { return data_; }

    /* What does not fit still counts, so that the run can say how much was wanted. */
    void *Expand(size_t bytes) {
        size_ += bytes;
        return size_ <= capacity_ ? static_cast<char *>(data_) + size_ - bytes : nullptr;
    }
    template <typename T> ge::graphStatus Append(const T *values, size_t count) {
        void *room = Expand(count * sizeof(T));
        return room ? (memcpy(room, values, count * sizeof(T)), ge::GRAPH_SUCCESS)
                    : ge::GRAPH_FAILED;
    }
    template <typename T> ge::graphStatus Append(const T &value) { return Append(&value, 1); }
    template <typename T> TilingData &operator<<(const T &value) { return Append(value), *this; }

private:
    size_t capacity_ = 0, size_ = 0;
    void *data_ = nullptr;
};

} // namespace gert

#endif
