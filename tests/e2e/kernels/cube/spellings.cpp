/* One product, a [M, K] times b [K, N], in each spelling of the loads and of Fixpipe. */
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint16_t M = 32, K = 48, N = 288;
constexpr uint8_t MF = M / 16, KF = K / 16, NF = N / 16;
constexpr bool kIsNewer = __NPU_ARCH__ == 3510;

static_assert(PhyPosIsGM(TPosition::GM) && PhyPosIsUB(TPosition::VECIN));
static_assert(PhyPosIsL1(TPosition::B1) && PhyPosIsL0C(TPosition::CO1));
static_assert(!PhyPosIsL1(TPosition::A2));

struct Product {
    LocalTensor<half> a1{TPosition::A1, 0, M *K}, b1{TPosition::B1, 8192, K *N};
    LocalTensor<half> a2{TPosition::A2, 0, M *K}, b2{TPosition::B2, 0, K *N};
    LocalTensor<float> c{TPosition::CO1, 0, M *N};

    __aicore__ void LoadLines() {
        LoadData2dParams line(0, kIsNewer ? MF * KF : KF, kIsNewer ? 1 : MF, 0, 0, false, 0);
        for (int row = 0; row < (kIsNewer ? 1 : MF); row++)
            LoadData(a2[row * 16 * K], a1[row * 256], line);
        for (int row = 0; row < KF; row++)
            LoadData(b2[row * 16 * N], b1[row * 256], {0, NF, KF, 0, 0, true, 0});
    }

    __aicore__ void LoadWindows() {
        const uint8_t pads[] = {0, 0, 0, 0};
        LoadData(a2, a1, {pads, 1, M, K, K, M, 0, 0, 1, 1, 1, 1, 1, 1, false, false, 0});
        LoadData3DParamsV2<half> window;
        window.l1H = K;
        window.l1W = 1;
        window.channelSize = window.kExtension = N;
        window.mExtension = K;
#if AIC_ARCH == 3510
        Load3DBitModeParam packed(window);
        packed.SetConfig0(K << 16 | N);
        packed.SetConfig1(uint64_t(N) << 48 | 1ULL << 36 | 1 << 28 | 1 << 20 | 1 << 12 | 1 << 6 |
                          1);
        window.channelSize = packed.GetChannelSize(), window.mExtension = packed.GetMExtension();
        window.strideH = packed.GetStrideH(), window.dilationFilterH = packed.GetDilationFilterH();
#endif
        LoadData(b2, b1, window);
    }

    __aicore__ void LoadPackedWindowAndSquares() {
        const uint8_t pads[] = {0, 0, 0, 0};
        SetFmatrix(1, M, pads, FmatrixMode::FMATRIX_LEFT);
        SetLoadDataPaddingValue(half(0));
        SetLoadDataRepeat({0, 1, 0, MF});
        LoadData3DParamsV2Pro window;
        window.channelSize = K;
        window.extConfig = M << 16 | K;
        LoadData(a2, a1, window);
        for (int row = 0; row < KF; row++)
            LoadDataWithTranspose(b2[row * 16 * N], b1,
                                  LoadData2dTransposeParams(row, NF, KF, 0, 0));
    }

    __aicore__ void LoadBlocks() {
        LoadData(a2, a1, LoadData2DParamsV2(0, 0, MF, KF, MF, MF, false, 0));
        Load2DBitModeParam block(LoadData2DParamsV2(0, 0, KF, NF, KF, NF, false, 0));
        block.SetIfTranspose(true);
        LoadData<TPosition::B2, TPosition::B1>(b2, b1, block);
    }

    __aicore__ void Multiply() {
        PipeBarrier<PIPE_ALL>();
        SetMMLayoutTransform(true);
        Mmad(c, a2, b2, {M, N, K, 0, false, true});
        PipeBarrier<PIPE_ALL>();
    }

    /* Doubles the product, then redoes its first 16 columns from a bias of 2 in f16. */
    __aicore__ void MultiplyTwiceWithBias() {
        LocalTensor<half> bias1(TPosition::C1, 65536, 256);
        LocalTensor<float> bias2(TPosition::C2, 0, 256);
        InitConstValue(bias1, {1, 16, 0, 2});
        PipeBarrier<PIPE_ALL>();
        DataCopy(bias2, bias1, 256);
        Multiply();
        MmadParams params;
        params.m = M;
        params.n = N;
        params.k = K;
        params.cmatrixInitVal = false;
        Mmad(c, a2, b2, params);
        PipeBarrier<PIPE_ALL>();
        LoadData(b2, b1, {0, KF, 1, 0, 0, true, 0});
        PipeBarrier<PIPE_ALL>();
        params.n = 16;
        Mmad(c, a2, b2, bias2, params);
        PipeBarrier<PIPE_ALL>();
    }
};

__aicore__ inline void WriteInBursts(const GlobalTensor<float> &out, const LocalTensor<float> &c) {
    FixpipeParams<float> bursts(NF, M * 16 * sizeof(float) / 32, 0, N);
    bursts.nz2ndParams = {true, 1, 0, 0, N};
    Fixpipe(out, c, bursts);
}

__aicore__ inline void WriteRaw(const GlobalTensor<float> &out, const LocalTensor<float> &c) {
    set_nd_para(1);
    copy_matrix_cc_to_gm(out.GetPhyAddr(), (__cc__ float *)c.GetPhyAddr(), 0, N, M, N, M, 0,
                         NoQuant, 0, false, true);
}

/* The words lie in the middle of the fixpipe buffer, and a register says where. */
__aicore__ inline void WriteWithRegisters(const GlobalTensor<int8_t> &out,
                                          const LocalTensor<float> &c,
                                          const LocalTensor<uint64_t> &words1) {
    constexpr uint16_t kColumns = 32;
    LocalTensor<uint64_t> words2(TPosition::C2PIPE2GM, 512, kColumns);
    SetNdParaImpl(1);
    SetFixPipeConfigImpl(words2);
    for (int first = 0; first < N; first += kColumns) {
        PipeBarrier<PIPE_ALL>();
        asc_copy_l12fb((__fbuf__ void *)words2.GetPhyAddr(),
                       (__cbuf__ void *)words1[first].GetPhyAddr(), kColumns * sizeof(uint64_t));
        PipeBarrier<PIPE_ALL>();
        DataCopy(out[first], c[first * M],
                 DataCopyCO12DstParams(kColumns, M, N, M, VQF322B8_PRE, 0, false, true));
    }
}

/* 1 + 2^-13 is 1 in HF32. */
__aicore__ inline void MultiplyRounded(const GlobalTensor<float> &out) {
    LocalTensor<float> ones(TPosition::A1, 0, 128), c(TPosition::CO1, 0, 256);
    LocalTensor<float> a(TPosition::A2, 0, 128), b(TPosition::B2, 0, 128);
    Fill(ones, {1, 16, 0, 1 + 0x1p-13F});
    PipeBarrier<PIPE_ALL>();
    LoadData(a, ones, LoadData2DParams(0, 1, 1, 0, 0, false, 0));
    LoadData(b, ones, LoadData2DParams(0, 1, 1, 0, 0, false, 0));
    for (int rounds = 0; rounds < 2; rounds++) {
        PipeBarrier<PIPE_ALL>();
        SetHF32Mode(rounds == 1);
        Mmad(c, a, b, {16, 16, 1, 0, false, true});
        PipeBarrier<PIPE_ALL>();
        Fixpipe(out[rounds], c, {1, 1, 16, 1, false});
    }
    SetHF32Mode(false);
}

extern "C" __global__ __cube__ void spellings(GM_ADDR a, GM_ADDR b, GM_ADDR words, GM_ADDR products,
                                              GM_ADDR quantised, GM_ADDR squares) {
    GlobalTensor<half> a_gm, b_gm;
    GlobalTensor<uint64_t> words_gm;
    GlobalTensor<float> out, squares_gm;
    GlobalTensor<int8_t> bytes;
    a_gm.SetGlobalBuffer((__gm__ half *)a);
    b_gm.SetGlobalBuffer((__gm__ half *)b);
    words_gm.SetGlobalBuffer((__gm__ uint64_t *)words);
    out.SetGlobalBuffer((__gm__ float *)products);
    bytes.SetGlobalBuffer((__gm__ int8_t *)quantised);
    squares_gm.SetGlobalBuffer((__gm__ float *)squares);
    Product p;
    LocalTensor<uint64_t> words1(TPosition::C1, 131072, N);
    DataCopy(p.a1, a_gm, Nd2NzParams(1, M, K, 0, K, M, 1, 0));
    DataCopy(p.b1, b_gm, Nd2NzParams(1, K, N, 0, N, K, 1, 0));
    DataCopy(words1, words_gm, {1, N * sizeof(uint64_t) / 32, 0, 0}, DataCopyEnhancedParams());
    PipeBarrier<PIPE_ALL>();

    p.LoadLines();
    p.Multiply();
    FixpipeParamsV220 rows(N, M, M, N, false);
    Fixpipe(out, p.c, rows);
    rows.quantPre = QuantMode_t::VQF322B8_PRE;
    Fixpipe(bytes, p.c, words1, rows);
    rows.dstStride = M;
    Fixpipe<int8_t, float, CFG_NZ>(bytes[M * N], p.c, words1, rows);
    WriteWithRegisters(bytes[2 * M * N], p.c, words1);

    p.LoadWindows();
    p.Multiply();
    WriteInBursts(out[M * N], p.c);

    p.LoadPackedWindowAndSquares();
    p.Multiply();
    SetFixpipeNz2ndFlag(1, 0, 0);
    DataCopy(out[2 * M * N], p.c, DataCopyCO12DstParams(N, M, N, M, NoQuant, 0, false, true));

    if constexpr (kIsNewer) {
        p.LoadBlocks();
        p.Multiply();
        Fixpipe(out[3 * M * N], p.c, FixpipeParamsC310<CO2Layout::ROW_MAJOR>(N, M, M, N));
    } else {
        WriteRaw(out[3 * M * N], p.c);
    }

    p.MultiplyTwiceWithBias();
    WriteRaw(out[4 * M * N], p.c);
    PipeBarrier<PIPE_ALL>();
    MultiplyRounded(squares_gm);
}
