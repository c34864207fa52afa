#include "c_api/asc_simd.h"
#include "kernel_operator.h"

using namespace AscendC;

constexpr BinaryConfig kScalarFirst = {0};
constexpr DivConfig kExactDivision = {DivAlgo::PRECISION_0ULP_FTZ_FALSE};

#define AS(T, tensor) (tensor).ReinterpretCast<T>()
#define POINTER(tensor) ((__ubuf__ float *)(tensor).GetPhyAddr())
#define VIEW(T, address) LocalTensor<T>(TPosition::VECCALC, address, SLOT / sizeof(T))
#include "calls.h"
