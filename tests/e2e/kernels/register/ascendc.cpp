#include "c_api/asc_simd.h"
#include "kernel_operator.h"

using namespace AscendC;
using namespace AscendC::MicroAPI;

template <typename T> using Pair = RegTensor<T, RegTraitNumTwo>;
constexpr MaskMergeMode MERGE = MaskMergeMode::MERGING;
constexpr PostLiteral ADVANCE = PostLiteral::POST_MODE_UPDATE;
constexpr DataCopyMode BLOCKS = DataCopyMode::DATA_BLOCK_COPY;
constexpr CastTrait EVEN = {RegLayout::ZERO, SatMode::NO_SAT, MaskMergeMode::ZEROING,
                            RoundMode::CAST_RINT};
constexpr CastTrait ODD_DOWN = {RegLayout::ONE, SatMode::SAT, MaskMergeMode::ZEROING,
                                RoundMode::CAST_FLOOR};
constexpr DivSpecificMode EXACT = {MaskMergeMode::ZEROING, true, DivAlgo::PRECISION_0ULP_FTZ_FALSE};

#define REGISTER(T) RegTensor<T>
#define LOAD LoadAlign
#include "cases.h"
