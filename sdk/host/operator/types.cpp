#include "sdk/host/operator/runtime.h"

#include <algorithm>

namespace {

struct type_facts {
    ge::DataType type;
    const char *name;
    int bits;
    const char *in_kernels;
};

constexpr type_facts types[] = {
#define AIC_FACTS(name, number, bits, in_kernels) {ge::DT_##name, "DT_" #name, bits, #in_kernels},
    AIC_DATA_TYPES(AIC_FACTS)
#undef AIC_FACTS
};

constexpr const char *formats[] = {
#define AIC_NAME(name) #name,
    AIC_FORMATS(AIC_NAME)
#undef AIC_NAME
};

const type_facts &facts_of(ge::DataType type) {
    for (const type_facts &facts : types)
        if (facts.type == type)
            return facts;
    return facts_of(ge::DT_UNDEFINED);
}

} // namespace

const char *aicsim::kernel_type_name(ge::DataType type) {
    return facts_of(type).in_kernels;
}

std::string aicsim::spoken_type_name(ge::DataType type) {
    std::string name = type == ge::DT_FLOAT ? "FLOAT32" : facts_of(type).name + strlen("DT_");
    std::transform(name.begin(), name.end(), name.begin(), tolower);
    return name;
}

int ge::GetSizeByDataType(DataType type) {
    int bits = facts_of(type).bits;
    if (bits % 8)
        return kDataTypeSizeBitOffset + bits;
    return bits ? bits / 8 : -1;
}

int64_t ge::GetSizeInBytes(int64_t elements, DataType type) {
    int bits = facts_of(type).bits;
    return elements < 0 || !bits ? -1 : (elements * bits + 7) / 8;
}

const char *ge::GetFormatName(Format format) {
    size_t primary = GetPrimaryFormat(format);
    return formats[primary < std::size(formats) ? primary : size_t(FORMAT_RESERVED)];
}

std::string ge::TypeUtils::DataTypeToSerialString(DataType type) {
    return facts_of(type).name;
}

ge::DataType ge::TypeUtils::SerialStringToDataType(const std::string &name) {
    for (const type_facts &facts : types)
        if (facts.name == name)
            return facts.type;
    return DT_UNDEFINED;
}

ge::Format ge::TypeUtils::SerialStringToFormat(const std::string &name) {
    auto found = std::find(std::begin(formats), std::end(formats), name);
    return found == std::end(formats) ? FORMAT_RESERVED : Format(found - formats);
}

bool ge::TypeUtils::GetDataTypeLength(DataType type, uint32_t &bytes) {
    int size = GetSizeByDataType(type);
    if (size > 0)
        bytes = size;
    return size > 0;
}

int64_t gert::Shape::GetShapeSize() const {
    int64_t elements = 1;
    for (size_t axis = 0; axis < GetDimNum(); axis++)
        if (__builtin_mul_overflow(elements, GetDim(axis), &elements))
            return kInvalidDimValue;
    return elements;
}
