"""An Ascend C operator as a job, with its tiling header, template key and tensor list."""

import numpy as np
import pytest
from copy_jobs import SOURCES


def row_sums_job(dtype, template, key):
    layout = {"rows": 3, "lengths": [16, 400]}
    return {
        "kernel": str(SOURCES / "row_sums.asc"),
        "entry": "row_sums",
        "core": "vector",
        "operator": {"tiling_header": str(SOURCES / "row_sums_tiling.h"), "template": template},
        "tiling_key": key,
        "args": [
            {"name": "x", "list": [{"input": "short.npy"}, {"input": "long.npy"}]},
            {"name": "y", "dtype": dtype, "shape": [2, 16], "output": True},
            {"name": "workspace", "workspace": 64},
            {"name": "tiling", "tiling": True, "fields": {"layout": layout, "scale": 0.5}},
        ],
    }


@pytest.mark.parametrize(
    ("dtype", "template", "key", "addend", "scale"),
    [
        # f16 is type 1; 70 is in place 4 among 2, 3, 4, 50 and 70; and the last bit is set.
        ("float16", True, 1 | 4 << 8 | 1 << 12, 70, 0.5),
        ("float32", "${ctype(f32)}, 3, false", 0, 3, 1),
    ],
)
def test_operator_matches_numpy(work, dtype, template, key, addend, scale):
    random = np.random.default_rng(1)
    tensors = [random.integers(-3, 4, (3, length)).astype(dtype) for length in (16, 400)]
    work.write("short.npy", tensors[0])
    work.write("long.npy", tensors[1])
    job = row_sums_job(dtype, template, key)
    work.run(job, "--strict")
    expected = [tensor[:, :-3].sum(axis=1) * scale + addend for tensor in tensors]
    np.testing.assert_array_equal(work.output("y")[:, :3], expected)

    job["args"][3]["fields"]["layout"]["row"] = 1
    done = work.command("aicsim", "run", work.write("job.json", job), code=2)
    assert "fields.layout: unknown field 'row'; did you mean 'rows'?" in done.stderr


def test_in_place_operator_in_a_subfolder(work):
    body = """__aicore__ inline void Double(GM_ADDR x, GM_ADDR y) {
        GlobalTensor<DTYPE_Y> from, to;
        from.SetGlobalBuffer((DTYPE_X *)x);
        to.SetGlobalBuffer((DTYPE_Y *)y);
        to.SetValue(1, 2 * from.GetValue(0));
        to.SetValue(0, to.GetSize()); // a warning
    }"""
    kernel = """#include "kernel_operator.h"
        using namespace AscendC;
        #include "arch/double.h"
        __global__ __vector__ void twice(GM_ADDR x, GM_ADDR y, GM_ADDR own) {
            SetSysWorkspace(own);
            assert(GetUserWorkspace(own) == own && own - GetSysWorkSpacePtr() == 16 << 20);
            Double(x, y);
        }"""
    work.write("op/arch/double.h", body)
    args = [
        {"name": "x", "dtype": "i32", "input": [3, 4, 5], "output": True},
        {"name": "y", "same_as": "x"},
        {"name": "workspace", "workspace": 0},
    ]
    job = {"kernel": str(work.write("op/twice.cpp", kernel)), "operator": True, "args": args}
    done = work.command("aicsim", "run", work.write("job.json", job), "--out=out")
    assert work.output("x").tolist() == [0, 6, 5]
    assert "// a warning" in done.stdout + done.stderr

    for wrong, message in [
        (args[:2], "takes 3 arguments, but the job gives 2"),
        (args[::-1], "must name an earlier tensor"),
    ]:
        path = work.write("job.json", job | {"args": wrong})
        assert message in work.command("aicsim", "run", path, code=2).stderr


def test_the_jobs_core_overrides_the_sources_default(work):
    kernel = """#include "kernel_operator.h"
        __global__ __aicore__ void which(GM_ADDR y) {
            KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIC_ONLY);
            if ASCEND_IS_AIV
                *y = 7;
        }"""
    y = {"name": "y", "dtype": "u8", "shape": [1], "output": True}
    path = str(work.write("which.cpp", kernel))
    work.run({"kernel": path, "operator": True, "core": "mix_1_1", "args": [y]})
    assert work.output("y").tolist() == [7]


@pytest.mark.parametrize(("key", "size"), [(1, 8), (12, 16)])
def test_a_key_gets_the_struct_registered_for_it(work, key, size):
    header = """namespace other { constexpr int MOST = 2; enum { HALF = 2 }; }
        int unused() { int MOST = 1; return MOST; }
        namespace optiling {
        using namespace other;
        constexpr int MOST = 2 * HALF;
        BEGIN_TILING_DATA_DEF(Short) TILING_DATA_FIELD_DEF(int, n); END_TILING_DATA_DEF;
        BEGIN_TILING_DATA_DEF(Long) TILING_DATA_FIELD_DEF_ARR(int, MOST, n); END_TILING_DATA_DEF;
        }
        REGISTER_TILING_DATA_CLASS(Size, Short)
        REGISTER_TILING_DATA_CLASS(Size_12, Long)"""
    kernel = """#include "kernel_operator.h"
        #ifndef ORIG_DTYPE_BIAS
        __global__ __vector__ void size(GM_ADDR bias, GM_ADDR y) {
            GET_TILING_DATA(plan, y);
            *y = sizeof plan;
        }
        #endif"""
    y = {"name": "y", "dtype": "u8", "shape": [16], "input": {"fill": 0}, "output": True}
    job = {
        "kernel": str(work.write("size.cpp", kernel)),
        "operator": {"tiling_header": str(work.write("size_tiling.h", header))},
        "tiling_key": key,
        "args": [{"name": "bias", "when": False}, y],
    }
    work.run(job)
    assert work.output("y")[0] == size
