"""The compiler's builtins, in kernels that include nothing."""

import re

import numpy as np
import pytest
from conftest import KERNELS

DTYPES = {"float16": "f16", "float32": "f32", "uint32": "u32"}


def run(work, kernel, chip, inputs, outputs):
    """Returns the outputs, each of which is given as its type and shape."""
    args = [
        {"name": name, "dtype": DTYPES[x.dtype.name], "input": str(work.write(f"{name}.npy", x))}
        for name, x in inputs.items()
    ]
    args += [
        {"name": name, "dtype": dtype, "shape": shape, "output": True}
        for name, (dtype, shape) in outputs.items()
    ]
    job = {"kernel": str(KERNELS / "builtins" / kernel), "args": args}
    assert work.run(job, f"--chip={chip}")["findings"] == []
    return [work.output(name) for name in outputs]


def test_memory_vector_and_scalar_builtins(work):
    x = (np.random.default_rng(1).permutation(128) / 8 - 8).astype(np.float16)
    inputs = {"x": x, "indices": np.arange(64, dtype=np.uint32)}
    outputs = {
        "sums": ("f16", [128]),
        "narrowed": ("i8", [128]),
        "nibbles": ("u8", [64]),
        "sorted": ("u32", [64, 2]),
        "scalars": ("u16", [2]),
    }
    sums, narrowed, nibbles, records, scalars = run(work, "vectors.cpp", "910b1", inputs, outputs)
    np.testing.assert_array_equal(sums, x + np.tile(x[:16], 8))
    np.testing.assert_array_equal(narrowed, np.rint(np.maximum(2 * x, 0)))
    low_bits = np.floor(x).astype(np.int8) & 15
    np.testing.assert_array_equal(nibbles, low_bits[::2] + 16 * low_bits[1::2].astype(np.uint8))
    np.testing.assert_array_equal(records[:, 1], np.argsort(-x[:64]))
    np.testing.assert_array_equal(scalars.view(np.float16), [1 + 2**-10, 1 + 2**-9])


@pytest.mark.parametrize("chip", ["910b1", "950pr"])
def test_a_product_from_packed_words(work, chip):
    a, b = np.random.default_rng(2).integers(-4, 5, (2, 32, 32)).astype(np.float16)
    outputs = {"c": ("f32", [32, 32]), "filled": ("f32", [32, 32])}
    c, filled = run(work, "product.cpp", chip, {"a": a, "b": b}, outputs)
    np.testing.assert_array_equal(c, a @ b.T)
    np.testing.assert_array_equal(filled, a @ np.full((32, 32), 3))


def test_the_loop_registers_of_copies(work):
    x = np.arange(256, dtype=np.float32).reshape(8, 32)
    outputs = {"picked": ("f32", [6, 8]), "turned": ("f32", [32, 8])}
    picked, turned = run(work, "loops.cpp", "950pr", {"x": x}, outputs)
    np.testing.assert_array_equal(picked, x[[0, 1, 2, 4, 5, 6], :8])
    np.testing.assert_array_equal(turned, x.T)


def test_register_builtins(work):
    x = (np.random.default_rng(3).permutation(128) / 4).astype(np.float32)
    (y,) = run(work, "registers.cpp", "950pr", {"x": x}, {"y": ("f32", [14, 64])})
    a, b, lane = x[:64], x[64:], np.arange(64)
    expected = [
        np.where(lane < 10, 2 * a, 0),
        np.where(lane < 10, a + b, b),
        a * a + b,
        np.where((lane < 10) & (a >= b), a, b),
        np.full(64, a.sum()),
        np.ceil(a),
        np.floor(a) % -7,
        b,
        x[1::2],
        np.full(64, x[5]),
        x.reshape(16, 8)[1::2].ravel(),
        x[3:67][::-1],
        x[3:67],
        np.concatenate([x[3:24], x[3:46]]),
    ]
    np.testing.assert_array_equal(y, expected)


def test_a_builtin_that_is_not_modelled_stops_the_run_with_its_name(work):
    work.write("k.cpp", "__global__ __vector__ void k() {\n set_data_exp_0(1);\n}\n")
    (finding,) = work.run({"kernel": "k.cpp", "args": []}, code=3)["findings"]
    assert "set_data_exp_0 is not supported" in finding["message"]


def test_common_names_stay_free_for_programs(work):
    work.write(
        "k.cpp",
        """#include <iostream>
        using namespace std;
        enum class Mode { kFast };
        struct Part { Mode mode; };
        __global__ __vector__ void k(Part) {}
        void show() { cout << dec << 1; }""",
    )
    work.write("k.c", "__global__ __vector__ void inc(__gm__ int *x) { ++*x; }")
    for source in ("k.cpp", "k.c"):
        work.command("aicsim-cc", source, "--npu-arch=dav-3510", "-o", "k.elf")


def test_scalar_stores_that_add(work):
    work.write(
        "k.cpp",
        """__global__ __vector__ void k(__gm__ int32_t *sum) {
            set_st_atomic_cfg(ATOMIC_S32, ATOMIC_SUM);
            st_atomic<int32_t>(get_block_idx(), sum);
        }""",
    )
    work.write("start.npy", np.int32([5]))
    total = {"name": "sum", "dtype": "i32", "input": "start.npy", "output": True}
    assert work.run({"kernel": "k.cpp", "blocks": 60, "args": [total]})["findings"] == []
    assert work.output("sum") == 5 + sum(range(60))
    work.rows_tested("store_atomic")


def test_an_include_folder_that_is_a_checkout_brings_its_tiling_and_its_workspace(work):
    """The checkout is a made-up one, with the vendor's layout."""
    structs = (work.root / "sdk/include/vendor/kernel_tiling/kernel_tiling.h").read_text()
    empty = [f"include/{path}" for path in re.findall(r'"(adv_api/.*)"', structs)]
    for path in [*empty, "include/tensor_api/tensor.h", "impl/utils/debug/asc_simd_debug_traits.h"]:
        work.write(f"kit/{path}", "")
    work.write(
        "kit/include/kernel_operator.h",
        """namespace AscendC {
        __aicore__ inline void clearWorkspace(__gm__ uint8_t *) { printf("cleared\\n"); }
        }""",
    )
    work.write("kit/include/tensor_api/tensor.h", "using LibrarysOwn = __ssbuf__ int *;")
    work.write(f"kit/{empty[0]}", "namespace optiling {}")
    work.write("kit/include/adv_api/tiling_api.h", "int Rows();")
    work.write("kit/impl/adv_api/tiling/math/rows.cpp", "int Rows() { return 7; }")
    work.write(
        "p.asc",
        """#include "acl/acl.h"
        #include "kernel_operator.h"
        #include "tensor_api/tensor.h"
        #include "tiling/tiling_api.h"
        __global__ __vector__ void k(__kfc_workspace__ __gm__ uint8_t *, int rows) {
            printf("%d rows\\n", rows);
        }
        int main() {
            aclInit(nullptr);
            aclrtSetDevice(0);
            k<<<1, nullptr, nullptr>>>(nullptr, Rows());
            return aclrtSynchronizeDevice();
        }""",
    )
    work.command("aicsim-cc", "-Ikit/include", "p.asc", "-o", "p")
    assert "cleared\n7 rows\n" in work.command("./p").stdout
