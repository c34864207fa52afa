/* The registers as Ascend C names them, their modes, and calls of vector functions. */
#ifndef AICSIM_ASCENDC_REG_TYPES_H
#define AICSIM_ASCENDC_REG_TYPES_H

#include "ascendc/core.h"
#include "ascendc/core/dump.h"
#include "ascendc/vector/params.h"
#include "c_api/reg/control.h"

namespace AscendC {

enum class SpecialPurposeReg { AR = 74 };

template <SpecialPurposeReg> AIC_API int64_t GetSpr() {
    return asc_get_squeeze_status();
}

template <SpecialPurposeReg> AIC_API void ClearSpr() {
    __VEC_SCOPE__ {
        asc_clear_ar_spr();
    }
}

using ::asc_vf_call;

template <auto function, typename... Arguments> AIC_API void VF_CALL(Arguments &&...arguments) {
    asc_vf_call<function>(arguments...);
}

namespace Reg {

using AscendC::GetSpr;
using AscendC::ReduceType;

template <SpecialPurposeReg> AIC_API void ClearSpr() {
    asc_clear_ar_spr();
}

struct DefaultType {};

struct RegTrait {
    int REG_NUM = 1;
};
inline constexpr RegTrait RegTraitNumOne{1};
inline constexpr RegTrait RegTraitNumTwo{2};

/* In a pair, the first register has the low or real half of each element and the second the rest.
 */
template <typename T, const RegTrait &regTrait = RegTraitNumOne> struct RegTensor {
    using ActualT = T;
    using RegType = aic_vector<T>;
    static constexpr RegTrait trait = regTrait;
    static constexpr int REG_NUM = regTrait.REG_NUM;

    AIC_API RegTensor(AIC_DECLARED_HERE) { reg[0].variable = reg[REG_NUM - 1].variable = variable; }
    AIC_API operator RegType &() { return reg[0]; }

    RegType reg[REG_NUM];
};

/* The C API's register for an element type. */
template <typename Element> struct TypeGet {
    using T = aic_vector<Element>;
};

using MaskReg = vector_bool;
using UnalignReg = vector_align;
using UnalignRegForLoad = vector_align;
using UnalignRegForStore = vector_align;
using AddrReg = vector_address;

enum class MaskMergeMode { UNKNOWN, MERGING, ZEROING };
enum class PostLiteral { POST_MODE_NORMAL, POST_MODE_UPDATE };
enum class RegLayout { UNKNOWN = -1, ZERO, ONE, TWO, THREE };
enum class SatMode { UNKNOWN = -1, NO_SAT, SAT };
enum class HighLowPart { LOWEST, HIGHEST };
enum class DataCopyMode { DATA_BLOCK_COPY };
enum class MaskDist { DIST_NORM, DIST_US, DIST_DS, DIST_PACK };

enum class MemType {
    VEC_LOAD = AIC_VLD,
    VEC_STORE = AIC_VST,
    SCALAR_LOAD = AIC_LD,
    SCALAR_STORE = AIC_ST,
    VEC_ALL = AIC_VLD | AIC_VST,
    SCALAR_ALL = AIC_LD | AIC_ST
};

template <MemType earlier, MemType later> AIC_API void LocalMemBar() {
    aic_order_streams(unsigned(earlier), unsigned(later));
}

/* Indices and strides in turn, the outermost loop first. */
template <typename T, typename... Loops> AIC_API AddrReg CreateAddrReg(Loops... loops) {
    if constexpr (sizeof...(loops) < 8)
        return CreateAddrReg<T>(0, 0, loops...);
    else
        return aic_address(sizeof(T), loops...);
}

} // namespace Reg

namespace MicroAPI = Reg;

} // namespace AscendC

/* These take a RegTensor, or a register of the C API. */
namespace aicsim::reg {

using namespace AscendC::Reg;

template <typename R> using Element = typename R::ActualT;
template <typename R> constexpr bool kIsPair = sizeof(R) == 2 * sizeof(MaskReg);
template <typename R> constexpr aic_type kType = AIC_TYPE_OF(Element<R>);

/* The bytes of a lane in one register. */
template <typename R> constexpr unsigned kLaneBytes = sizeof(Element<R>) / (kIsPair<R> ? 2 : 1);

constexpr aic_type bits_of_size(unsigned size) {
    return size == 1 ? AIC_U8 : size == 2 ? AIC_U16 : size == 4 ? AIC_U32 : AIC_U64;
}

template <typename R> constexpr aic_type kBits = AIC_BITS_OF(Element<R>);
template <typename R> constexpr aic_type kLaneBits = bits_of_size(kLaneBytes<R>);

template <typename R> using Single = RegTensor<Element<R>>;

template <typename R> AIC_API auto &low(R &value) {
    if constexpr (std::is_same_v<aic_vector<Element<R>>, std::remove_const_t<R>>)
        return value;
    else
        return value.reg[0];
}

template <typename R> AIC_API auto &high(R &value) {
    return value.reg[1];
}

/* Copies the value and leaves `dst` the variable that it is. */
template <typename R> AIC_API void assign(R &dst, const R &src) {
    low(dst).bits = low(src).bits;
    if constexpr (kIsPair<R>)
        high(dst).bits = high(src).bits;
}

template <typename R> AIC_API void blend(R &dst, const R &a, const R &b, const MaskReg &mask) {
    constexpr unsigned code = AIC_ROW(select, kLaneBits<R>, 0);
    AIC_WRITE(code, low(dst), AIC_V(low(a)), AIC_V(low(b)), AIC_V(mask));
    if constexpr (kIsPair<R>)
        AIC_WRITE(code, high(dst), AIC_V(high(a)), AIC_V(high(b)), AIC_V(mask));
}

/* Instructions clear the disabled lanes. Keeping them takes one more. */
template <MaskMergeMode mode, typename R>
AIC_API void commit(R &dst, const R &result, const MaskReg &mask) {
    if constexpr (mode == MaskMergeMode::MERGING)
        blend(dst, result, dst, mask);
    else
        assign(dst, result);
}

template <bool is_upper> AIC_API MaskReg half_of(const MaskReg &mask) {
    MaskReg part;
    AIC_WRITE(AIC_ROW(mask_unpack, AIC_NONE, is_upper), part, AIC_V(mask));
    return part;
}

/* A pair's lanes as whole elements, in two registers. */
template <typename R> struct Halves {
    Single<R> lower, upper;
};

template <typename R> AIC_API Halves<R> unpair(const R &pair) {
    Halves<R> halves;
    AIC_WRITE2(AIC_ROW(interleave, kLaneBits<R>, 0), low(halves.lower), low(halves.upper),
               AIC_V(low(pair)), AIC_V(high(pair)));
    low(halves.lower).variable = low(halves.upper).variable = low(pair).variable;
    return halves;
}

template <typename R> AIC_API void pair_up(R &pair, const Halves<R> &halves) {
    AIC_WRITE2(AIC_ROW(deinterleave, kLaneBits<R>, 0), low(pair), high(pair),
               AIC_V(low(halves.lower)), AIC_V(low(halves.upper)));
}

/* A scalar operand as the bits of an element. One of a narrow float type can be given as bits. */
template <typename T, typename S> AIC_API uint64_t scalar_bits(S value) {
    if constexpr (std::is_same_v<T, S>)
        return bit_cast<Bits<T>>(value);
    else if constexpr (sizeof(T) == 1 && std::is_class_v<T>)
        return uint8_t(value);
    else if constexpr (sizeof(T) == 2 && !std::is_integral_v<T>)
        return bit_cast<Bits<T>>(T(float(value)));
    else
        return bit_cast<Bits<T>>(T(value));
}

} // namespace aicsim::reg

template <typename T, typename R, typename = typename R::ActualT>
AIC_API void asc_dump_reg(const R &value, uint32_t label, uint32_t count) {
    aic_bits bits = aicsim::reg::low(value).bits;
    uint32_t lanes = AIC_VREG_BYTES / sizeof(T);
    aicsim::dump(reinterpret_cast<const T *>(&bits), label, count < lanes ? count : lanes);
}

template <typename T, typename R, typename = typename R::ActualT>
AIC_API void asc_dump(const R &value, uint32_t label, uint32_t count) {
    asc_dump_reg<T>(value, label, count);
}

#endif
