"""The Python package as its users call it. test_python.py runs this file, with the plug-in."""

import gc
import json
import os
import signal
import subprocess
import threading
import time
from pathlib import Path

import aicsim
import numpy as np
import pytest
from conftest import KERNELS, marked_line

SOURCE = KERNELS / "python/kernels.asc"
random = np.random.default_rng(0)


@pytest.fixture(scope="module")
def kernels():
    return aicsim.compile(SOURCE, chip="910b1")


def floats(*shape):
    return random.integers(-9, 9, shape).astype(np.float32)


def test_a_shipped_program_gives_what_the_command_gives(tmp_path):
    a, b = floats(40, 50).astype(np.float16), floats(30, 50).astype(np.float16).T
    result = aicsim.run("matmul", {"a": a, "b": b}, {"out_dtype": np.float16}, chip="950pr")
    assert result.outputs["c"].dtype == np.float16
    assert np.array_equal(result.outputs["c"], a.astype(float) @ b.astype(float))
    np.save(tmp_path / "a.npy", a)
    np.save(tmp_path / "b.npy", b)
    options = [
        "--in=a=a.npy",
        "--in=b=b.npy",
        "--set=out_dtype=f16",
        "--chip=950pr",
        "--json=r.json",
    ]
    subprocess.run(["aicsim", "run", "matmul", *options], cwd=tmp_path, check=True)
    report = json.loads((tmp_path / "r.json").read_text())
    assert (result.cycles, result.time_us, result.findings) == (
        report["cycles"],
        report["time_us"],
        [],
    )
    assert result.report["outputs"] == report["outputs"]


def test_bf16_goes_in_and_comes_out():
    a, b = floats(16, 4), floats(4, 16) // 4
    inputs = {"a": aicsim.encode(a, "bf16"), "b": aicsim.encode(b, "bf16")}
    c = aicsim.run("matmul", inputs, {"out_dtype": "bf16"}).outputs["c"]
    assert c.itemsize == 2 and np.array_equal(aicsim.decode(c), a @ b)


@pytest.mark.parametrize(
    ("dtype", "values", "bits"),
    [
        ("bf16", [1, -2.5, 1 + 2**-8, 1 + 3 * 2**-8], [0x3F80, 0xC020, 0x3F80, 0x3F82]),
        ("e4m3", [1, -448, 2**-9], [0x38, 0xFE, 0x01]),
        ("e5m2", [1, np.inf], [0x3C, 0x7C]),
    ],
)
def test_conversions(dtype, values, bits):
    encoded = aicsim.encode(values, dtype)
    plain = encoded.view(f"u{encoded.itemsize}")
    assert plain.tolist() == bits
    assert aicsim.decode(np.array(bits, plain.dtype.str), dtype)[:2].tolist() == values[:2]


def test_chips_sweeps_and_pages(tmp_path):
    chip = aicsim.Chip("910b1", {"hbm.gb_per_s": "0.25x", "cube_cores": 12, "vector_cores": 24})
    assert chip["cube_cores"] == 12 and "950pr" in aicsim.chips()
    sizes = {"M": 64, "N": 64, "K": 64}
    result = aicsim.run("matmul", params=sizes, chip=chip, html=True, trace=tmp_path / "t.json")
    assert "critical path" in result.profile and result.html.endswith("</html>\n")
    assert "srcdoc=" in result._repr_html_() and json.loads((tmp_path / "t.json").read_text())
    rows = aicsim.sweep("matmul", {"K": [64, 256]}, params=sizes, chip=chip)
    assert [row["K"] for row in rows] == [64, 256]
    assert rows[0]["cycles"] == result.cycles < rows[1]["cycles"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: aicsim.run("matmull"), "matmul"),
        (lambda: aicsim.run("matmul", {"q": floats(2)}), "'q'"),
        (lambda: aicsim.run("matmul", {"a": np.array(["x"])}), "no numbers"),
        (lambda: aicsim.run("matmul", chip="nope"), "nope"),
        (lambda: aicsim.run("matmul", profil=True), "did you mean 'profile'"),
        (lambda: aicsim.run("matmul", threads=-1), "whole number"),
        (lambda: aicsim.compile("void f() { nonsense; }"), "undeclared identifier 'nonsense'"),
        (lambda: aicsim.compile("absent.asc"), "absent.asc"),
        (lambda: aicsim.Device().empty(1 << 50), "room"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(aicsim.InputError, match=message):
        call()


def test_arrays_of_any_layout_are_updated_in_place(kernels):
    x, y = floats(64, 2).T, floats(2, 64).astype(">f4")
    x.flags.writeable = False
    whole = np.zeros((2, 128), np.float32)
    result = kernels.add[2](x, y, whole[:, ::-2])
    assert np.array_equal(whole[:, ::-2], x + y) and not whole[:, ::2].any()
    assert list(result.outputs) == ["sum"] and result.cycles == result.report["cycles"] > 0
    twice = 2 * whole[0, :64]
    kernels.add[1](whole[0, :64], whole[0, :64], whole[0, :64])
    assert np.array_equal(whole[0, :64], twice)


def test_scalars_and_structs(kernels, capsys):
    plan = {"count": 7, "corners": [{}, {"row": -3, "weight": 0.25}], "scale": 1.5}
    for other in {"count": 9}, kernels.struct("Plan", count=9):
        kernels.show[1](-5, 2**63 + 1, 3.14159, plan, other, None)
        assert capsys.readouterr().out == f"-5 {2**63 + 1} 3.141 7 -3 0.25 1.50 9 1\n"


def test_a_grid_of_threads():
    source = """__global__ void place(uint32_t *y) {
        extern __ubuf__ uint32_t own[];
        own[threadIdx.x] = 100 * blockIdx.y + 10 * blockIdx.x + threadIdx.x;
        y[(blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x] = own[threadIdx.x];
    }"""
    kernel = aicsim.compile(source, chip="950pr", flags=["--enable-simt"]).place
    y = np.zeros((2, 3, 4), np.uint32)
    kernel[(3, 2), 4](y, dynamic_ub=16)
    assert np.array_equal(y, np.tensordot([100, 10, 1], np.indices(y.shape), 1))
    with pytest.raises(aicsim.KernelError, match="without a number of threads"):
        kernel[6](y)


def test_unsuitable_arguments(kernels):
    x = floats(128) + 20
    frozen = np.frombuffer(bytes(256), np.float32)
    for call, message in [
        (lambda: kernels.add[1](x, x), "takes 3 arguments"),
        (lambda: kernels.add(x, x, x), "number of blocks"),
        (lambda: kernels.add[-1](x, x, x), "number of blocks"),
        (lambda: kernels.add[1](x, x.astype(float), x), "y points to f32, but the array holds f64"),
        (lambda: kernels.add[1](x, 5, x), "takes an array"),
        (lambda: kernels.add[1](x, x, frozen), "read-only"),
        (lambda: kernels.add[1](x, x, x[8:]), "overlaps"),
        (lambda: kernels.show[1](200, 0, 0, {}, {}, None), "200 does not fit"),
        (lambda: kernels.show[1](1.5, 0, 0, {}, {}, None), "cannot take 1.5"),
        (lambda: kernels.show[1](0, 0, 0, {"cont": 1}, {}, None), "no field 'cont'"),
        (lambda: kernels["sub"], "add"),
    ]:
        with pytest.raises(aicsim.InputError, match=message):
            call()


def test_faults_are_exceptions_and_leave_the_process_usable(kernels):
    x, short = floats(128), np.zeros(64, np.float32)
    with pytest.raises(
        aicsim.KernelError, match=f"kernels.asc:{marked_line(SOURCE, 'the store')}: error"
    ) as caught:
        kernels.add[2](x, x, short)
    assert caught.value.findings[0]["kind"] == "bounds" and not short.any()
    device = aicsim.Device()
    tensor = device.tensor(x)
    for _ in range(2):
        with pytest.raises(aicsim.KernelError, match=r"\[race\]"):
            kernels.racy[1](tensor, tensor, short)
    assert kernels.add[1](tensor, tensor, short).findings == []
    assert np.array_equal(short, 2 * x[:64])


def test_a_device_keeps_tensors_and_its_cache(kernels):
    x = floats(512)
    with aicsim.Device() as device:
        first, second = device.tensor(x), device.empty(512)
        cold, warm = kernels.add[8](first, first, second), kernels.add[8](first, second, second)
        assert np.array_equal(second.numpy(), 3 * x)
    assert warm.cycles < cold.cycles
    assert [row["cycles"] for row in device.result.report["per_launch"]] == [
        cold.cycles,
        warm.cycles,
    ]
    with pytest.raises(aicsim.InputError, match="closed"):
        second.numpy()


def test_undefined_bytes_must_not_reach_an_array(kernels):
    blank = aicsim.Device(strict=True).empty(64)
    with pytest.raises(aicsim.KernelError, match="uninitialised"):
        kernels.add[1](blank, blank, floats(64))


def test_other_threads_run_and_ctrl_c_stops_a_launch(kernels):
    # A process that a shell started in the background ignores the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    began = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        kernels.spin[1](np.zeros(1, np.int32), max_cycles=10**14)
    assert time.monotonic() - began < 60
    assert kernels.spin[1](np.ones(1, np.int32)).cycles > 0


def test_launches_leak_nothing(kernels):
    def resources_after(launches):
        for _ in range(launches):
            kernels.add[1](x, x, out)
            kernels.add[1](x, x, out, device=device)
        gc.collect()
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE"), len(os.listdir("/proc/self/fd"))

    x, out, device = floats(64), floats(64), aicsim.Device()
    (bytes_before, files_before), (bytes_after, files_after) = map(resources_after, (100, 500))
    assert bytes_after - bytes_before < 500 * 1000 and files_after == files_before


def test_assert_close():
    got = np.array([1, 2, 3], np.float16)
    aicsim.assert_close(got, [1, 2, 3.001], rtol=1e-3)
    aicsim.assert_close(got, got.copy())
    with pytest.raises(
        AssertionError, match=r"1 of 3 elements differ(.|\n)*\[2\]: got 3, expected 3.5"
    ):
        aicsim.assert_close(got, [1, 2, 3.5], atol=0.1)
    with pytest.raises(AssertionError):
        aicsim.assert_close(got, got[:2])
