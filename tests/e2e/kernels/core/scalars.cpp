/* Prints what the scalar helpers give. */
#include "kernel_operator.h"
#include "kernel_operator_list_tensor_intf.h"

using namespace AscendC;

/* A kernel's own helper must not clash with ours. */
template <typename T> __aicore__ T CeilAlign(T, T) {
    return 1234;
}

static_assert(IsSameType<Conditional<false, int, half>::type, half>::value);
static_assert(Std::is_floating_point<bfloat16_t>::value && GetDataBlockSizeInBytes() == 32);
static_assert(Std::get<1>(Std::make_tuple(1, 2.5F)) == 2.5F && Std::min(3, 2L) == 2);
static_assert(MakeLayout(MakeShape(4, 3), MakeStride(3, 1))(MakeCoord(2, 1)) == 7);
static_assert(NumericLimits<half>::Max() == 65504 && NumericLimits<float>::Min() == 0x1p-126F);
static_assert(NumericLimits<int8_t>::Lowest() == -128 && NumericLimits<uint16_t>::Max() == 65535);
static_assert(Std::is_same_v<LocalTensor<TensorTrait<half>>::PrimType, half>);

template <typename T> __aicore__ void Decode(GlobalTensor<float> values) {
    for (uint32_t bits = 0; bits < 256; bits++)
        values.SetValue(bits, ToFloat(T{uint8_t(bits)}));
}

extern "C" __global__ __vector__ void helpers(GM_ADDR list, GM_ADDR output) {
    PRINTF("rounding: %d %d %d %d %d\n", Ceil(9, 4U), DivCeil(8, 4), CeilDivision(1, 0),
           AlignUp(9, 4), CeilAlign(9, 4));
    printf("bits: %d %d %d %d %d %d\n", ScalarGetCountOfValue<1>(0xf0), GetBitCount<0>(0xf0),
           ScalarGetSFFValue<0>(7), CountLeadingZero(1), CountBitsCntSameAsSignBit(-4), clz(0));
    printf("casts: %d %d %d %f %f\n", ScalarCast<float, int32_t, RoundMode::CAST_ROUND>(2.5F),
           Cast<float, int32_t, RoundMode::CAST_RINT>(2.5F),
           Cast<float, int32_t, RoundMode::CAST_FLOOR>(-2.5F),
           Cast<float, half, RoundMode::CAST_ODD>(2048.5F), ToFloat(ToBfloat16(259)));

    SetAtomicAdd<int8_t>();
    SetSaturationFlag<SaturationMode::CAST>(false);
    printf("saturates: %d\n", GetSaturationFlag<SaturationMode::CAST>());
    printf("ctrl: %d %d", GetCtrlSpr<6, 7>(), GetCtrlSpr<59, 60>());
    ResetCtrlSpr<48, 48>();
    SetCtrlSpr<48, 48>(1);
    printf(" %d\n", GetCtrlSpr<48, 48>());
    SetAtomicNone();
    printf("identity: %d %d %d %d %d\n", GetBlockIdx(), GetSubBlockNum() * get_subblockdim(),
           get_block_num(), get_subblockid(), GetUserWorkspace(output) - output);

    ListTensorDesc tensors(list);
    TensorDesc<float> desc;
    uint64_t shape[2];
    desc.SetShapeAddr(shape);
    tensors.GetDesc(desc, 1);
    printf("list: %u %u %u %f\n", tensors.GetSize(), desc.GetDim(), desc.GetDataObj().GetSize(),
           *tensors.GetDataPtr<float>(0));
    const uint32_t sizes[] = {2, 2};
    GlobalTensor<float> second = desc.GetDataObj();
    second.SetShapeInfo(ShapeInfo(2, sizes, DataFormat::ND));
    DumpTensor(second, 5, 4, second.GetShapeInfo());

    GlobalTensor<float> values;
    values.SetGlobalBuffer((__gm__ float *)output);
    Decode<fp8_e4m3fn_t>(values);
    Decode<fp8_e5m2_t>(values[256]);
    Decode<hifloat8_t>(values[512]);
    DataCacheCleanAndInvalid<float, CacheLine::ENTIRE_DATA_CACHE>(values);
}
