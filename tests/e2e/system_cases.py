"""Statements about the scalar unit, special registers, copies and the cube, with what each leaves
at the start of its result. kernels/core/statements.cpp names the helpers."""

import numpy as np

SLOT = 2048
FILLER = 0x3C
blank = np.full(SLOT, FILLER, np.uint8)
f16, f32 = np.float16, np.float32
random = np.random.default_rng(19)


def small(dtype):
    return random.integers(-4, 5, SLOT // np.dtype(dtype).itemsize).astype(dtype)


def bfloat(values):
    return (f32(values).view(np.uint32) >> 16).astype(np.uint16)


h, f, c, s, i = (small(dtype) for dtype in (f16, f32, np.int8, np.int16, np.int32))
identity = np.resize(np.eye(16, dtype=f16), SLOT // 2)
# Two places in each group of four: the first among elements 0 to 2, the second among 1 to 3.
first_place = random.integers(0, 2, (16, 16))
sparse_places = np.stack([first_place, first_place + 1], -1).reshape(-1, 4)
sparse_index = np.resize((sparse_places << [0, 2, 4, 6]).sum(1).astype(np.uint8), SLOT)
# This is 1 in HF32, if ties go to the even number.
near_one = np.full(SLOT // 4, 1 + 2**-12, f32)
powers = np.full(SLOT, 0x40, np.uint8)  # 2 in e4m3, 16 in hif8, and 2^-63 as a scale
SLOTS = (h, f, c, s, i, bfloat(h), identity, sparse_index, near_one, powers)
INPUTS = np.concatenate([x.view(np.uint8) for x in SLOTS])
A, B = f32(h[:256]).reshape(16, 16), f32(h[256:512]).reshape(16, 16)


def numbers(*values):
    return np.array(values, np.int64)


def spread(values, places):
    result = blank.view(values.dtype).copy()
    result[places.ravel()] = values.ravel()
    return result


def on_vector(cases):
    return {f"if ASCEND_IS_AIV if (GetSubBlockIdx() == 0) {{ {k}; }}": v for k, v in cases.items()}


def on_cube(cases):
    return {f"if ASCEND_IS_AIC {{ {statement}; }}": result for statement, result in cases.items()}


def atomic_copy(setting, slot, reset="asc_set_atomic_none()"):
    """Stores 256 bytes of a slot, and then the next 256 onto them."""
    return (
        f"asc_copy_gm2ub_sync(ub<void>(), in<void>({slot}), 512); store_ub(256); {setting};"
        f"asc_copy_ub2gm_sync(y, ub<void>(256), 256); {reset}"
    )


def combined(operation, values, is_bfloat=False):
    count = 256 // values.itemsize
    result = operation(values[:count], values[count : 2 * count])
    return bfloat(result) if is_bfloat else result


ATOMIC_TYPES = {
    "float16": (0, h),
    "float": (1, f),
    "int8": (2, c),
    "int16": (3, s),
    "int": (4, i),
    "bfloat": (5, h),
}
ATOMIC_COPIES = {
    atomic_copy(f"asc_set_atomic_{name}_{kind}()", slot): combined(operation, x, kind == "bfloat")
    for name, operation in (("add", np.add), ("max", np.maximum), ("min", np.minimum))
    for kind, (slot, x) in ATOMIC_TYPES.items()
} | {
    atomic_copy("SetAtomicMax<half>(); SetAtomicType<float>()", 1, "DisableDmaAtomic()"): combined(
        np.maximum, f
    ),
    atomic_copy("SetAtomicAdd<float>(); DisableDmaAtomic()", 1): f[64:128],
}

WRITTEN_BACK = "out<int64_t>()[0] = 5; {}; put_count = 8; put(asc_load_dev(out<int64_t>()))"
BOTH_FIVES = spread(numbers(5, 5), np.array([0, 8]))

SCALAR_CASES = {
    "put(asc_clz(255)); put(ScalarCountLeadingZero(1)); put(asc_popc(0x103));"
    "put(asc_zero_bits_cnt(0x103))": numbers(56, 63, 3, 61),
    "put(asc_ffs(40)); put(asc_ffs(0)); put(asc_ffz(33)); put(GetSFFValue<0>(7));"
    "put(GetSFFValue<1>(8))": numbers(3, -1, 1, 3, 3),
    "put(asc_sflbits(0x000f00ff0ff0ffff)); put(asc_sflbits(-1))": numbers(11, -1),
    "put(asc_set_nthbit(1, 4)); put(asc_clear_nthbit(15, 1))": numbers(17, 13),
    "put(GetScalarBitcodeValue(1.0f)); put(GetScalarBitcodeValue(half(2)))": numbers(
        0x3F800000, 0x4000
    ),
    "put(asc_get_sub_block_num()); put(GetTaskRatio());"
    "put(asc_get_core_id() == get_coreid())": numbers(2, 2, 1),
    "uint32_t one, other; asc_get_arch_ver(one); GetArchVersion(other);"
    "put(one == other && one != 0)": numbers(1),
    "int64_t start = asc_get_system_cycle(); asc_copy_gm2ub_sync(ub<void>(), in<void>(0), 2048);"
    "put(asc_get_system_cycle() > start)": numbers(1),
    "int64_t here = asc_get_program_counter(); put(1); put(GetProgramCounter() > here)": numbers(
        1, 1
    ),
    "put(asc_get_phy_stack_base() == get_stack_phy_base());"
    "put(asc_get_sys_virtual_base() == get_sys_va_base())": numbers(1, 1),
    "uint64_t old = asc_get_ctrl(); asc_set_ctrl(old | 1UL << 48); put(asc_get_ctrl() >> 48 & 1);"
    "asc_set_ctrl(old & ~(1UL << 48)); put(get_ctrl() >> 48 & 1); asc_set_ctrl(old)": numbers(1, 0),
    "uint64_t old = asc_get_ffts_base_addr(); SetSyncBaseAddr(4096); put(asc_get_ffts_base_addr());"
    "asc_set_ffts_base_addr(8192); put(asc_get_ffts_base_addr()); SetSyncBaseAddr(old)": numbers(
        4096, 8192
    ),
    "uint16_t type, op; asc_set_store_atomic_config_v2(4, 0); GetStoreAtomicConfig(type, op);"
    "put(type); asc_set_store_atomic_config_v2(0, 0)": numbers(4),
    "uint16_t type, op; asc_set_store_atomic_config_v1(2, 0); GetStoreAtomicConfig(type, op);"
    "put(type); SetStoreAtomicConfig<AtomicDtype::ATOMIC_NONE, AtomicOp::ATOMIC_SUM>();"
    "asc_store_atomic_config now; asc_get_store_atomic_config(now); put(now.atomic_type)": numbers(
        2, 0
    ),
    "SetSysWorkspaceForce(y); put(GetSysWorkSpacePtr() == y); SetSysWorkSpace(y);"
    "put(GetSysWorkSpacePtr() == y)": numbers(1, 1),
    "WriteGmByPassDCache(out<int32_t>(), -7)": np.int32([-7]),
    WRITTEN_BACK.format("asc_dcci_entire_out()"): BOTH_FIVES,
    WRITTEN_BACK.format("asc_dcci_entire_atomic()"): BOTH_FIVES,
    "*ub<int64_t>() = 6; asc_ub_dcci_single(ub<uint64_t>()); asc_dcci_entire_ub();"
    "store_ub(0); put(*ub<int64_t>())": numbers(6),
    "GlobalTensor<uint64_t> x; x.SetGlobalBuffer(in<uint64_t>(4));"
    "DataCachePreload(x, int16_t(64));"
    "put(x.GetValue(8))": i.view(np.int64)[8:9],
    "asc_icache_preload((void *)asc_get_program_counter(), 2);"
    "while (asc_get_icache_preload_status()) {} put(GetICachePreloadStatus())": numbers(0),
    # Kernels name InitDump without calling it. The rest are for the vendor's tools and for fused
    # launches, and must leave the data alone.
    "using AscendC::InitDump;"
    "MetricsProfStart(); asc_prof_start(); MarkStamp<PIPE_S, 1>(); asc_mark_stamp(2);"
    "WaitPreTaskEnd(); put(3); SetNextTaskStart(); asc_prof_stop(); MetricsProfStop()": numbers(3),
    "int n = 3; Async<EngineType::AIV, Double>(&n); Async<EngineType::AIC, Double>(&n);"
    "put(n)": numbers(6),
    "put(SupportType<half, float, half>()); put(SupportType<int, half>());"
    "put(SupportBytes<half, 1, 2>()); put(SupportBytes<int, 2>());"
    "put(IsHalfByteDataType<int4b_t>()); put(IsHalfByteDataType<char>())": numbers(
        1, 0, 1, 0, 1, 0
    ),
    "put(set_ub_addr_upper_bound(64, 32))": numbers(64),
    "put(GetSortLen<half>(32)); put(GetSortLen<float>(32))": numbers(128, 64),
    "uint32_t axes[] = {3, 5}; put(GetShapeSize(ShapeInfo(2, axes)))": numbers(15),
    "auto layout = MakeLayout(MakeShape(4, 6), MakeStride(8, 1));"
    "put(Crd2Idx(MakeCoord(2, 3), layout)); auto trait = MakeTensorTrait<half, TPosition::VECIN>("
    "layout); put(Std::get<1>(trait.GetLayout().GetShape()))": numbers(19, 6),
    # The scalar unit waits for the copy, and the next copy for the scalar unit.
    "asc_copy_gm2ub(ub<void>(), in<void>(4), 32); asc_sync_mte2(0); *ub<int32_t>() += 1;"
    "asc_sync_vec(); asc_copy_ub2gm(y, ub<void>(), 32); asc_sync_mte3(0);"
    "*ub<int32_t>() = 99": i[:8] + np.int32(np.arange(8) == 0),
    "asc_copy_gm2ub_sync(ub<void>(512), in<void>(1), 512);"
    "DataCopyUB2UBImpl(ub<float>(), ub<float>(512), {2, 1, 1, 0}); asc_sync();"
    "DataCopyPadUB2GMImpl(out<float>(), ub<float>(), {1, 60, 0, 0, 0})": np.append(f[:8], f[16:23]),
}

LOOPED = np.add.outer(np.add.outer([0, 512], [0, 64, 128]), np.arange(32))
NEWER_VECTOR_CASES = {
    "SetSaturationStrategy<OverrideStrategy::USE_API>(); put(int(GetSaturationStrategy()));"
    "put(get_ctrl() >> 60 & 1); SetSaturationStrategy<OverrideStrategy::USE_GLOBAL>();"
    "put(get_ctrl() >> 60 & 1)": numbers(0, 0, 1),
    "put(GetVecLen()); put(GetUBSizeInBytes())": numbers(256, 248 * 1024),
    "MutexID id = AllocMutexID(); ReleaseMutexID(id); put(AllocMutexID() == id);"
    "ReleaseMutexID(id)": numbers(1),
    "auto n = out<int32_t>(); asc_store_dev(n, 5); put_count = 1; put(AtomicAdd(n, 2));"
    "put(AtomicMax(n, 9)); put(AtomicMin(n, 4)); put(AtomicCas((__gm__ uint32_t *)n, 4, 8));"
    "put(AtomicExch((__gm__ uint32_t *)n, 1))": np.append(
        np.int32([1, 0x3C3C3C3C]).view(np.int64), numbers(5, 7, 9, 4, 8)
    ),
    "asc_set_gm2ub_loop_size(3, 2); asc_set_gm2ub_loop1_stride(64, 32);"
    "asc_set_gm2ub_loop2_stride(512, 96);"
    "asc_copy_gm2ub_align(ub<int8_t>(), in<int8_t>(2), 1, 32, 0, 0, false, 0, 32, 32);"
    "asc_set_gm2ub_loop_size(1, 1); store_ub(192)": c[LOOPED].ravel(),
    "asc_copy_gm2ub_sync(ub<void>(), in<void>(2), 192); asc_set_ub2gm_loop_size(3, 2);"
    "asc_set_ub2gm_loop1_stride(32, 64); asc_set_ub2gm_loop2_stride(96, 512);"
    "asc_copy_ub2gm_align(y, ub<void>(), 1, 32, 0, 32, 32);"
    "asc_set_ub2gm_loop_size(1, 1)": spread(c[:192], LOOPED),
    "asc_set_gm2ub_pad(7);"
    "asc_copy_gm2ub_align(ub<int32_t>(), in<int32_t>(4), 1, 20, 1, 2, true, 0, 32, 32);"
    "store_ub(32)": np.pad(i[:5], (1, 2), constant_values=7),
    # The two innermost axes change places, and the outermost gets a row of padding.
    "asc_set_ndim_loop0_stride(1, 2); asc_set_ndim_loop1_stride(4, 1);"
    "asc_set_ndim_loop2_stride(8, 8); asc_set_ndim_loop3_stride(16, 16);"
    "asc_set_ndim_loop4_stride(32, 32); asc_ndim_pad_count_config pads; pads.loop4_rp_count = 1;"
    "asc_set_ndim_pad_count(pads); asc_set_ndim_pad_value(int32_t(9));"
    "asc_ndim_copy_gm2ub(ub<int32_t>(), in<int32_t>(4), 4, 2, 2, 2, 2, 0, 0, true,"
    "asc_load_l2_cache_mode::NORMAL_FIRST_VICTIM); store_ub(384)": np.append(
        i[:64].reshape(8, 4, 2).swapaxes(1, 2), np.full(32, 9, np.int32)
    ),
}


def hf32(setting):
    return (
        f"load_matrices(8, 8); {setting}; multiply<float>(1); asc_set_fp32_mode(); store_product()"
    )


def squares(value):
    return np.full(256, value**2, f32)


FRACTAL = "asc_fill_value_config all; all.repeat = 1; all.blk_num = {};"
LOAD_A = "load_matrices(6, 6); asc_copy_gm2l1_sync(l1<void>(), in<void>(0), 1024);"
PRODUCT = "multiply(); store_product()"
SCALED = "asc_sync(); asc_copy_l0c2gm_sync(out<int8_t>(), l0c<float>(), 16, 16, 16, 16, 0"

CUBE_CASES = {
    f"{FRACTAL.format(16)} asc_fill_l1(l1<half>(), half(3), all); store_l1()": np.full(256, f32(3)),
    f"{LOAD_A} asc_copy_l12bt(0, l1<void>(), 64); load_matrices(0, 6);"
    "multiply(16, true); store_product()": (A + h[:32].view(f32)).ravel(),
    "load_matrices(0, 6); SetMMRowMajor(); MmadImpl(at<float>(TPosition::CO1),"
    "at<half>(TPosition::A2), at<half>(TPosition::B2), {16, 16, 16, 0, false, true});"
    "SetMMColumnMajor(); store_product()": A.ravel(),
    "load_matrices(0, 0); asc_set_mmad_direction_n(); multiply(); asc_set_mmad_direction_m();"
    "store_product()": (A @ A.T).ravel(),
    hf32("asc_set_fp32_mode()"): squares(1 + 2**-12),
    hf32("asc_enable_hf32(); asc_enable_hf32_trans(0)"): squares(1),
    hf32("asc_enable_hf32(); SetHF32TransMode(HF32TransMode::NEAREST_EVEN)"): squares(1),
    "load_matrices(0, 6); multiply(); SetFixpipePreQuantFlag(0x40000000 | 1UL << 46);"
    f"asc_set_l0c_copy_params(1, 0, 0); {SCALED}, QF322B8_PRE, 0, false, true)": np.int8(
        2 * h[:256]
    ),
    "SetFixPipeConfig(at<uint64_t>(TPosition::C2PIPE2GM, 256), at<uint64_t>(TPosition::C2PIPE2GM,"
    "0), true); put(asc_get_l0c2gm_relu()); put(asc_get_l0c2gm_prequant());"
    "put(asc_get_l0c2gm_unitflag()); asc_set_l0c2gm_config(0, 0, false)": numbers(2, 0, 1),
    "load_matrices(0, 6); multiply();"
    "asc_copy_l0c2l1(l1<half>(), l0c<float>(), 16, 16, 16, 16, 0, F322F16, 1, false, false);"
    "store_l1()": np.maximum(A, 0).ravel() + 0,
    "load_matrices(6, 6); asc_copy_gm2l1_sync(l1<void>(), in<void>(0), 512);"
    f"asc_copy_l12l0b_trans(l0b<half>(), l1<half>(), 0, 1, 1, 0, 0, 0); {PRODUCT}": A.ravel(),
}


def channels(mode, kept):
    """Modes 1 to 5 pad `kept` bytes to a block, and 6 to 8 keep so many of each block."""
    if mode <= 5:
        expected = np.pad(c[: 8 * kept].reshape(8, kept), ((0, 0), (0, 32 - kept)))
    else:
        expected = c[:256].reshape(8, 32)[:, :kept]
    statement = (
        f"set_padding(0); asc_copy_gm2l1_pad{mode}(l1<void>(), in<void>(2), 256); asc_sync();"
        f"asc_copy_l12gm(y, l1<void>(), 1, {expected.size // 32}, 0, 0)"
    )
    return statement, expected.ravel()


def sparse_product():
    dense, kept = np.zeros((16, 16, 4), np.int32), c[1024:1536].reshape(16, 16, 2)
    for which, place in enumerate((first_place, first_place + 2)):
        np.put_along_axis(dense, place[..., None], kept[..., which : which + 1], -1)
    return (np.int32(np.hstack(c[:1024].reshape(2, 16, 32))) @ dense.reshape(16, 64).T).ravel()


SPARSE = (
    "asc_copy_gm2l1(l1<void>(), in<void>(2), 1536); asc_copy_gm2l1_sync(l1<void>(2048),"
    "in<void>(7), 128); asc_copy_l12l0a_sync(l0a<int8_t>(), l1<int8_t>(), 0, 2, 1, 0);"
)
WINDOW = "16, 16, 0, 0, 1, 1, 1, 1, 1, 1, false, false, false"

OLDER_CUBE_CASES = dict(map(channels, range(1, 9), (1, 2, 4, 8, 16, 4, 8, 16))) | {
    "asc_copy_gm2l0a(l0a<half>(), in<half>(0), 0, 1, 1, 0);"
    f"asc_copy_gm2l0b(l0b<half>(), in<half>(0), 1, 1, 1, 0); {PRODUCT}": (A @ B.T).ravel(),
    f"{FRACTAL.format(1)} asc_fill_l0a(l0a<half>(), half(3), all);"
    f"asc_fill_l0b(l0b<half>(), half(2), all); {PRODUCT}": np.full(256, f32(96)),
    f"{LOAD_A} asc_copy_l12l0a_trans(l0a<half>(), l1<half>(), 1, 1, 1, 0, false, 0);"
    f"{PRODUCT}": B.T.ravel(),
    f"{SPARSE} asc_copy_l12l0b_sparse(l0b<int8_t>(), l1<int8_t>(1024), l1<int8_t>(2048), 0, 1);"
    "asc_sync();"
    "asc_mmad_sparse(l0c<int32_t>(), l0a<int8_t>(), l0b<int8_t>(), 16, 64, 16, 0, false, true);"
    "store_product<int32_t>()": sparse_product(),
    f"{SPARSE} LoadDataWithSparse(at<int8_t>(TPosition::B2), at<int8_t>(TPosition::B1, 1024),"
    "at<uint8_t>(TPosition::B1, 2048), One()); asc_sync(); MmadWithSparse(at<int32_t>("
    "TPosition::CO1), LocalTensor<int8_t>(TPosition::A2, 0, 1024), at<int8_t>(TPosition::B2),"
    "{16, 16, 64, 0, false, true}); store_product<int32_t>()": sparse_product(),
    # A window of 1 x 1 moves a map of 16 pixels as it is. Past the boundary, addresses wrap.
    f"{LOAD_A} const uint8_t none[4] = {{}}; Load3DSetFMatrixCal(4, 4, none);"
    "Load3DSetPaddingCal(half(0));"
    f"SetLoadDataBoundary(1024); asc_copy_l12l0a(l0a<half>(), l1<half>(768), {WINDOW}, false, 16);"
    f"asc_set_l13d_size(0); {PRODUCT}": np.append(B[8:], A[:8]),
    f"{LOAD_A} asc_l13d_fmatrix_config map; map.l1_height = map.l1_width = 4;"
    f"asc_set_l13d_fmatrix_b(map); asc_copy_l12l0a(l0a<half>(), l1<half>(), {WINDOW}, true, 16);"
    f"{PRODUCT}": A.ravel(),
}

SECOND_STAGE = "0, 0, false, 0, 0, false, false"
ONE_EACH = "asc_set_gm2l1_nz_para(16UL << 32 | 1 << 16 | 1);"
NEWER_CUBE_CASES = {
    f"{ONE_EACH} asc_copy_gm2l1_dn2nz(l1<half>(), in<half>(0), 32, 0, 16, 16, 0, false);"
    "store_l1()": A.T.ravel(),
    "asc_set_gm2l1_pad(0);"
    "asc_copy_gm2l1_align(l1<half>(), in<half>(0), 16, 24, 1, 3, true, 0, 32, 32);"
    "store_l1()": np.pad(A[:, :12], ((0, 0), (1, 3))).ravel(),
    f"{LOAD_A} asc_copy_l12l0a_transpose(l0a<half>(), l1<half>(), 0, 0, 1, 1, 1, 1);"
    f"{PRODUCT}": A.T.ravel(),
    f"{LOAD_A} const uint8_t none[4] = {{}}; SetLoadDataRepeatWithStride({{0, 1, 0, 1}});"
    "LoadDataWithStride(at<half>(TPosition::A2), at<half>(TPosition::A1), LoadData3DParamsV2<half>("
    f"none, 4, 4, 16, 16, 16, 0, 0, 1, 1, 1, 1, 1, 1, false, false, 0)); {PRODUCT}": A.ravel(),
    "load_matrices(0, 6); multiply(); asc_set_l0c2gm_channel_para(1UL << 48);"
    "asc_set_l0c_copy_params(1, 0, 0); asc_copy_l0c2gm(out<float>(), l0c<float>(), 16, 16, 16, 16,"
    f"0, 0, 0, NoQuant, 0, false, false, {SECOND_STAGE}, true)": A.T.ravel(),
    "load_matrices(9, 9); asc_enable_hif8(); multiply<fp8_e4m3fn_t>(); asc_enable_fp8();"
    "store_product()": squares(16) * f32(32),
    "asc_copy_gm2l1_sync(l1<void>(), in<void>(9), 1024);"
    + "".join(
        f"asc_copy_l12{l0}({l0}<void>(), l1<void>(), 0, 0, 1, 2, 1, 1);"
        f"asc_copy_l12{l0}_mx(0, l1<fp8_e8m0_t>(), 0, 0, 1, 1, 1, 1);"
        for l0 in ("l0a", "l0b")
    )
    + "asc_sync(); using Scaled = LocalTensor<fp8_e4m3fn_t>; MmadMx(at<float>(TPosition::CO1),"
    "Scaled(TPosition::A2, 0, 1024), Scaled(TPosition::B2, 0, 1024), {16, 16, 64, 0, false, true});"
    "store_product()": squares(2 * 2**-63) * f32(64),
    "load_matrices(9, 9); multiply<fp8_e4m3fn_t>(); store_product()": squares(2) * f32(32),
}


def handed_over(cube, first_vector, second_vector=""):
    return (
        f"if ASCEND_IS_AIC {{ {cube}; }} if ASCEND_IS_AIV "
        f"{{ if (GetSubBlockIdx() == 0) {{ {first_vector}; }} else {{ {second_vector}; }} }}"
    )


# A core copies on what another has stored. Without the flag between them, that is a race.
PASS_ON = "asc_copy_gm2ub_sync(ub<void>(), y, 1024); asc_copy_ub2gm(y + 1024, ub<void>(), 1024)"
PAIR = "asc_sync_subblock_arrive(PIPE_MTE3, 1); asc_sync_subblock_wait(PIPE_MTE2, 1)"
SHARED_CASES = {
    handed_over(
        f"load_matrices(0, 6); {PRODUCT}; NotifyEvent<PIPE_FIX>(2)",
        f"WaitEvent(2); {PASS_ON}",
        "WaitEvent(2)",
    ): np.tile(A.ravel(), 2),
    handed_over(
        "",
        f"asc_copy_gm2ub(ub<void>(), in<void>(1), 1024); store_ub(1024); {PAIR}",
        f"{PAIR}; {PASS_ON}",
    ): np.tile(f[:256], 2),
}

NEWER_SHARED_CASES = {
    handed_over(
        "load_matrices(0, 6); multiply();"
        "asc_copy_l0c2ub(ub<float>(), l0c<float>(), 16, 16, 16, 16,"
        f"0, false, 0, 0, NoQuant, 0, false, true, {SECOND_STAGE}, false);"
        "asc_sync_intra_arrive(PIPE_FIX, 3)",
        "asc_sync_intra_wait(PIPE_S, 3); store_ub(1024)",
    ): A.ravel(),
    handed_over(
        "asc_sync_intra_wait(PIPE_MTE1, 4);"
        "asc_copy_l12ub(ub<void>(), l1<void>(), true, 1, 8, 0, 0);"
        "asc_sync_intra_arrive(PIPE_MTE1, 16 + 5)",
        "asc_copy_gm2ub_sync(ub<void>(), in<void>(1), 256);"
        "asc_copy_ub2l1(l1<void>(), ub<void>(), 256); asc_sync_intra_arrive(PIPE_MTE3, 4)",
        "asc_sync_intra_wait(PIPE_S, 5); store_ub(256)",
    ): f[:64],
}

COMMON = on_vector(SCALAR_CASES | ATOMIC_COPIES) | on_cube(CUBE_CASES) | SHARED_CASES
CASES = {
    "910b1": COMMON | on_cube(OLDER_CUBE_CASES),
    "950pr": COMMON
    | on_vector(NEWER_VECTOR_CASES)
    | on_cube(NEWER_CUBE_CASES)
    | NEWER_SHARED_CASES,
}

# The calls of chips that are not modelled, and of units that no modelled chip has.
TENSORS = "at<half>(TPosition::VECCALC), at<half>(TPosition::VECCALC)"
ABSENT = {
    **dict.fromkeys(("BroadCastVecToMM", "Conv2D", "Gemm", "LoadDataUnzip"), TENSORS),
    **dict.fromkeys(("LoadImageToLocal", "LoadUnzipIndex", "SetAippFunctions"), TENSORS),
    **dict.fromkeys(("SetFixPipeAddr", "SetFixPipeClipRelu"), "0"),
    **dict.fromkeys(("ProposalConcat", "ProposalExtract"), f"{TENSORS}, 1, 4"),
    "asc_dci": "",
    "RpSort16": f"{TENSORS}, 1",
    "VectorPadding": f"{TENSORS}, 0, false, 128",
    "MrgSort4": "at<half>(TPosition::VECCALC), MrgSortSrcList<half>(), MrgSort4Info()",
}
