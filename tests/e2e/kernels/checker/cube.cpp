/* Bugs on a cube core, which gets no automatic synchronisation. See scenario.h. */
#include "scenario.h"

namespace {

/* x as square matrices of bytes, and their product, which fills y. */
constexpr uint16_t kSide = 32;
constexpr uint32_t kMatrix = kSide * kSide;

struct Product {
    LocalTensor<int8_t> staged{TPosition::A1, 0, kMatrix};
    LocalTensor<int8_t> a{TPosition::A2, 0, kMatrix};
    LocalTensor<int8_t> b{TPosition::B2, 0, kMatrix};
    LocalTensor<int32_t> c{TPosition::CO1, 0, kMatrix};
    GlobalTensor<int8_t> bytes;
    LoadData2DParams whole{0, 2, 1, 0, 0, false, 0};
    MmadParams shape;
    FixpipeParamsV220 rows{kSide, kSide, kSide, kSide, false};

    __aicore__ explicit Product(const Global &x) {
        bytes.SetGlobalBuffer((__gm__ int8_t *)x.GetPhyAddr(), kBytes);
        shape.m = shape.n = shape.k = kSide;
    }

    __aicore__ void load() {
        DataCopy(staged, bytes, kMatrix);
        fence<HardEvent::MTE2_MTE1>();
        LoadData(a, staged, whole);
        LoadData(b, staged, whole);
        fence<HardEvent::MTE1_M>();
    }

    __aicore__ void store(const Global &y) {
        fence<HardEvent::M_FIX>();
        Fixpipe(y, c, rows);
    }
};

} // namespace

SCENARIO(l1_refilled_early) {
    Product p(x);
    p.load();
    PipeBarrier<PIPE_ALL>();
    LoadData(p.a, p.staged, p.whole); /* l1_refilled_early other */
    if (mended)
        fence<HardEvent::MTE1_MTE2>();
    DataCopy(p.staged, p.bytes[kMatrix], kMatrix); /* l1_refilled_early */
    fence<HardEvent::MTE1_M>();
    Mmad(p.c, p.a, p.b, p.shape);
    p.store(y);
}

SCENARIO(tbuf_too_large) {
    TPipe pipe;
    TBuf<TPosition::B2> all;
    pipe.InitBuffer(all, (mended ? 64 : 128) << 10); /* tbuf_too_large */
    Product p(x);
    p.b = all.Get<int8_t>();
    p.load();
    Mmad(p.c, p.a, p.b, p.shape);
    p.store(y);
}

SCENARIO(small_tile_accumulated) {
    Product p(x);
    p.load();
    Mmad(p.c, p.a, p.b, p.shape); /* small_tile_accumulated other */
    if (mended)
        PipeBarrier<PIPE_M>();
    p.shape.cmatrixInitVal = false;
    Mmad(p.c, p.a, p.b, p.shape); /* small_tile_accumulated */
    p.store(y);
}

SCENARIO(unit_flag_left_off) {
    Product p(x);
    p.load();
    p.shape.unitFlag = p.rows.unitFlag = mended ? 3 : 0;
    Mmad(p.c, p.a, p.b, p.shape); /* unit_flag_left_off other */
    Fixpipe(y, p.c, p.rows);      /* unit_flag_left_off */
}

SCENARIO(accumulator_never_cleared) {
    Product p(x);
    p.load();
    p.shape.cmatrixInitVal = mended;
    Mmad(p.c, p.a, p.b, p.shape);
    fence<HardEvent::M_FIX>();
    Fixpipe(y, p.c, p.rows); /* accumulator_never_cleared */
}
