/* Status codes, and facts about types and formats. */
#ifndef AICSIM_OPERATOR_GRAPH_H
#define AICSIM_OPERATOR_GRAPH_H

#include "graph/types.h"

#include <string>

namespace ge {

using char_t = char;
using float32_t = float;
using float64_t = double;
using graphStatus = uint32_t;
using Status = uint32_t;

constexpr graphStatus GRAPH_SUCCESS = 0, GRAPH_FAILED = 0xffffffff, GRAPH_NOT_CHANGED = 1343242304;
constexpr graphStatus GRAPH_PARAM_INVALID = 50331649, GRAPH_NULL_PTR = 50331650;
constexpr graphStatus GRAPH_PARAM_OUT_OF_RANGE = 50331651;
constexpr Status SUCCESS = 0, FAILED = 0xffffffff;

constexpr int64_t UNKNOWN_DIM = -1, UNKNOWN_DIM_NUM = -2;
inline const std::vector<int64_t> UNKNOWN_SHAPE = {UNKNOWN_DIM}, UNKNOWN_RANK = {UNKNOWN_DIM_NUM};

class AscendString {
public:
    AscendString() = default;
    AscendString(const char *text) : text_(text ? text : "") {}
    AscendString(const char *text, size_t length) : text_(text, length) {}

    const char *GetString() const { return text_.c_str(); }
    size_t GetLength() const { return text_.size(); }
    bool operator==(const AscendString &other) const { return text_ == other.text_; }
    bool operator!=(const AscendString &other) const { return text_ != other.text_; }
    bool operator<(const AscendString &other) const { return text_ < other.text_; }

private:
    std::string text_;
};

/* The size of a type that is not whole bytes is this plus its bits. */
constexpr int32_t kDataTypeSizeBitOffset = 1000;
int GetSizeByDataType(DataType type);
int64_t GetSizeInBytes(int64_t elements, DataType type);

/* A format's higher bytes can hold a group count and a block size. */
constexpr int32_t GetPrimaryFormat(int32_t format) {
    return format & 0xff;
}
constexpr int32_t GetSubFormat(int32_t format) {
    return (format >> 8) & 0xffff;
}
constexpr bool HasSubFormat(int32_t format) {
    return GetSubFormat(format) != 0;
}
const char *GetFormatName(Format format);

struct TypeUtils {
    static std::string DataTypeToSerialString(DataType type);
    static std::string FormatToSerialString(Format format) { return GetFormatName(format); }
    static AscendString DataTypeToAscendString(DataType type) {
        return DataTypeToSerialString(type).c_str();
    }
    static AscendString FormatToAscendString(Format format) { return GetFormatName(format); }
    static DataType SerialStringToDataType(const std::string &name);
    static Format SerialStringToFormat(const std::string &name);
    static Format DataFormatToFormat(const std::string &name) { return SerialStringToFormat(name); }
    static bool GetDataTypeLength(DataType type, uint32_t &bytes);
};

template <typename A, typename B, typename Result> bool AddOverflow(A a, B b, Result &sum) {
    return __builtin_add_overflow(a, b, &sum);
}
template <typename A, typename B, typename Result> bool MulOverflow(A a, B b, Result &product) {
    return __builtin_mul_overflow(a, b, &product);
}

/* A graph compiler passes these two to an operator's checks of support. There is no graph here, so
 * such checks compile but are never called, and nothing defines the members. */
class TensorDesc {
public:
    Shape GetShape() const;
    Shape GetOriginShape() const;
    Format GetFormat() const;
    Format GetOriginFormat() const;
    DataType GetDataType() const;
};

class Operator {
public:
    TensorDesc GetInputDesc(uint32_t index) const;
    TensorDesc GetOutputDesc(uint32_t index) const;
    TensorDesc GetInputDesc(const std::string &name) const;
    TensorDesc GetOutputDesc(const std::string &name) const;
    TensorDesc GetInputDescByName(const char *name) const;
    TensorDesc GetOutputDescByName(const char *name) const;
    size_t GetInputsSize() const;
    size_t GetOutputsSize() const;
    graphStatus GetName(AscendString &name) const;
    graphStatus GetOpType(AscendString &type) const;
    template <typename Name, typename T> graphStatus GetAttr(const Name &, T &) const {
        return GRAPH_FAILED;
    }
};

} // namespace ge

template <> struct std::hash<ge::AscendString> {
    size_t operator()(const ge::AscendString &text) const {
        return hash<string>()(text.GetString());
    }
};

#endif
