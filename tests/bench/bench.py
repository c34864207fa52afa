"""Times whole aicsim processes side by side with OpenBLAS and plain C. It prints the ratios as
the tables of docs/performance.md.

    bench.py [WORD...]    runs the rows whose names contain any WORD, or all of them;
                          the word `instructions` is the table of vector instructions

Times are CPU seconds on one thread with the default checks, the best of a few runs. With
HOST_ISA=avx2 in the environment, jobs and OpenBLAS both keep to that instruction set. With
BASELINE set to the `aicsim` of another build, some rows compare the two after an edit.
"""

import json
import os
import random
import sys
import tempfile
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

import numpy as np
from measure import AICSIM, BUILD, ROOT, Usage, measure, settings

JOBS = Path(__file__).resolve().parent / "kernels"
SCRATCH = tempfile.TemporaryDirectory(prefix="aicsim-bench-")
FOLDER = Path(SCRATCH.name)
MEGABYTE = 2**20
SPARE_MEGABYTES = 200  # what a run may take beyond its tensors
HOST = [f"--host={os.environ['HOST_ISA']}"] if os.environ.get("HOST_ISA") else []
BASELINE = os.environ.get("BASELINE")
LLAMA = {"hidden": 4096, "heads": 32, "kv_heads": 8, "ffn": 14336, "dtype": "bf16"}
HEAD_DIM = 128
SCALAR_TURNS = 30_000_000


@dataclass
class Result:
    usage: Usage
    figure: float
    unit: str
    against: str = ""
    tensor_bytes: int | None = 0  # None if its memory has no limit


def best(*words):
    """The quickest of three to five runs. The first also fills the cache of compiled kernels."""
    runs = [measure(*words) for _ in range(3)]
    while len(runs) < 5 and sum(run.wall for run in runs) < 4:
        runs.append(measure(*words))
    return min(runs, key=lambda run: run.cpu)


@cache
def simulate(job, *options, threads=1):
    return best(AICSIM, "run", job, f"--threads={threads}", *HOST, *options)


@cache
def sgemm(m, n, k):
    runs = 1 if m * n * k > 2**38 else 3
    return min(float(measure(BUILD / "bench-sgemm", m, n, k).output) for _ in range(runs))


@cache
def random_file(kind, count):
    path = FOLDER / f"{kind}-{count}.bin"
    measure(BUILD / "bench-plain", "random", kind, count, path)
    return path


@cache
def compiled(source):
    path = FOLDER / Path(source).stem
    measure(BUILD / "aicsim-cc", JOBS / source, "-o", path, "--npu-arch=dav-2201")
    return path


def ratio(usage, seconds, name, tensor_bytes):
    return Result(usage, usage.cpu / seconds, "x", f"{name} {seconds:.3f} s", tensor_bytes)


def against_plain(usage, tensor_bytes, *words):
    return ratio(usage, best(BUILD / "bench-plain", *words).cpu, "plain C", tensor_bytes)


# ---- Rows ----


def matmul(m, n, k, dtype="f16", chip="910b1", **others):
    usage = simulate("matmul", f"--chip={chip}", *settings(M=m, N=n, K=k, dtype=dtype, **others))
    inputs = (m + n) * k * {"i8": 1, "f32": 4}.get(dtype, 2)
    return ratio(usage, sgemm(m, n, k), "sgemm", inputs + 4 * m * n)


def matmul_library(size, chip="910b1"):
    usage = simulate(JOBS / "library.json", f"--chip={chip}", *settings(size=size))
    return ratio(usage, sgemm(size, size, size), "sgemm", 8 * size**2)


def matmul_timing_only(size, chip="910b1"):
    usage = simulate("matmul", f"--chip={chip}", "--timing-only", *settings(M=size, N=size, K=size))
    return ratio(usage, sgemm(size, size, size), "sgemm", 0)


def two_threads(job, **sizes):
    one, two = (simulate(job, *settings(**sizes), threads=n) for n in (1, 2))
    return Result(two, one.wall / two.wall, "x", f"one thread {one.wall:.3f} s", None)


def skipping_data(job, **sizes):
    full, timed = (simulate(job, *settings(**sizes), *more) for more in ([], ["--timing-only"]))
    return Result(timed, full.cpu / timed.cpu, "x", f"with data {full.cpu:.3f} s", None)


def against_sgemm(usage, multiplications):
    """sgemm's time is that of 4096 cubed, scaled to as many multiplications."""
    return ratio(usage, sgemm(4096, 4096, 4096) * multiplications / 4096**3, "sgemm", None)


def attention_products(heads, tokens):
    """Those that a causal mask leaves."""
    return heads * tokens * (tokens + 1) * HEAD_DIM


def attention(heads, tokens, chip="910b1"):
    sizes = settings(heads=heads, kv_heads=heads // 4, tokens=tokens, dim=HEAD_DIM)
    usage = simulate("attention", f"--chip={chip}", *sizes)
    return against_sgemm(usage, attention_products(heads, tokens))


def llama_layer(tokens):
    usage = simulate("decoder_layer", *settings(**LLAMA, tokens=tokens), "--timing-only")
    columns = 2 * (LLAMA["heads"] + LLAMA["kv_heads"]) * HEAD_DIM + 3 * LLAMA["ffn"]
    weights = LLAMA["hidden"] * columns
    return against_sgemm(usage, tokens * weights + attention_products(LLAMA["heads"], tokens))


def llama_designs():
    varied = ["buffers.ub=64K..320K:64K", "l2.size=32M..256M:32M", "hbm.gb_per_s=800..4000:800"]
    return sweep("decoder_layer", varied, **LLAMA, tokens=1, context=2048)


def serial_share(job, **sizes):
    """Host threads share the data work only. A timing-only run does all the rest."""
    full, rest = (simulate(job, *settings(**sizes), *more) for more in ([], ["--timing-only"]))
    return Result(rest, 100 * rest.cpu / full.cpu, "%", f"with data {full.cpu:.3f} s", None)


def scaling(job, name, size, **others):
    small, large = (simulate(job, *settings(**{name: n}, **others)) for n in (size, 10 * size))
    return ratio(large, small.cpu, "a tenth", None)


def feeds_repeat(megabytes, cols, chip="910b1"):
    y_rows = megabytes * MEGABYTE // (4 * cols)
    rows = y_rows // 8
    feeds, counts = random_file("f32", rows * cols), random_file("counts", rows)
    sizes = settings(rows=rows, cols=cols, output_feeds_size=y_rows)
    inputs = [f"--in=feeds={feeds}", f"--in=repeat_times={counts}"]
    usage = simulate("feeds_repeat", f"--chip={chip}", *inputs, *sizes)
    return against_plain(usage, 4 * cols * (rows + y_rows), "feeds_repeat", y_rows, feeds, counts)


def gather_mask(megabytes, chip="910b1"):
    n = megabytes * MEGABYTE // 4
    src, mask = random_file("f32", n), random_file("bool", n)
    inputs = [f"--in=src={src}", f"--in=mask={mask}"]
    usage = simulate("gather_mask", f"--chip={chip}", *inputs, *settings(n=n))
    return against_plain(usage, 9 * n, "gather_mask", n, src, mask)


def topk(rows, n, chip="910b1"):
    x = random_file("f32", rows * n)
    usage = simulate("topk", f"--chip={chip}", f"--in=x={x}", *settings(rows=rows, n=n, k=8))
    return against_plain(usage, 4 * rows * n, "topk", n, x)


def add(n, interface, chip="910b1"):
    x = random_file("f16", n)
    if interface == "run":
        inputs = [f"--in=x={x}", f"--in=y={x}"]
        usage = simulate(JOBS / "add.json", f"--chip={chip}", *inputs, *settings(n=n))
    elif interface == "exec":
        usage = best(AICSIM, "exec", "--threads=1", "--", compiled("add_program.cpp"), n, x)
    else:
        usage = best(BUILD / "bench-client", compiled("add.c"), n, x)
    return against_plain(usage, (8 if interface == "exec" else 6) * n, "add", n, x, x)


def gelu(n):
    x = random_file("f32", n)
    usage = simulate(JOBS / "gelu.json", f"--in=x={x}", *settings(n=n))
    return against_plain(usage, 8 * n, "gelu", n, x)


def by_rows(work, rows):
    n = 256 * rows
    x = random_file("f32", n)
    usage = simulate(JOBS / "rows.json", f"--case={work}", f"--in=x={x}", *settings(rows=rows))
    return against_plain(usage, 8 * n, work, n, x)


def scalar_loop(turns):
    report = FOLDER / "report.json"
    usage = simulate(JOBS / "scalar.json", f"--json={report}", *settings(turns=turns))
    instructions = json.loads(report.read_text())["pipes"]["scalar"]["instructions"]
    return Result(usage, instructions / usage.cpu / 1e6, " MIPS")


def thread_instructions(turns):
    """Against as many of the scalar loop's."""
    report = FOLDER / "threads.json"
    usage = simulate(JOBS / "threads.json", f"--json={report}", *settings(turns=turns))
    millions = json.loads(report.read_text())["thread_instructions"] / 1e6
    return ratio(usage, millions / scalar_loop(SCALAR_TURNS).figure, "scalar loop", None)


def prebuilt_job(**changes):
    path = FOLDER / "prebuilt.json"
    job = {"extends": str(JOBS / "add.json"), "kernel": str(compiled("add.c")), **changes}
    path.write_text(json.dumps(job))
    return path


def milliseconds(usage):
    return Result(usage, 1000 * usage.cpu, " ms")


def small_job(job=None, chip="910b1"):
    return milliseconds(simulate(job or prebuilt_job(), f"--chip={chip}"))


def checks(count):
    (FOLDER / "threes.bin").write_bytes(65536 * b"\x00\x42")
    cases = [{"name": str(i), "args": {"z": {"golden": "threes.bin"}}} for i in range(count)]
    usage = best(AICSIM, "check", prebuilt_job(cases=cases), "--threads=1")
    return Result(usage, usage.cpu, " s")


def sweep(job, figures, **sizes):
    varied = [f"--vary=chip.{figure}" for figure in figures]
    table = f"--csv={FOLDER / job}.csv"
    usage = measure(AICSIM, "sweep", job, *settings(**sizes), *varied, table, "--threads=2")
    return Result(usage, usage.wall, " s")


def matmul_designs(size):
    varied = ["cube_cores=4..40:4", "buffers.l0c=32K..320K:32K", "hbm.gb_per_s=400..4000:400"]
    return sweep("matmul", varied, M=size, N=size, K=size)


def small_operator():
    """Its host code and its kernel are compiled already."""
    folder = ROOT / "tests/e2e/kernels/operators/shop/math/pick_rows"
    inputs = ["--in=x=random:f32[64,256]", f"--in=rows={FOLDER / 'rows.npy'}"]
    np.save(FOLDER / "rows.npy", np.arange(8, dtype=np.int64))
    return milliseconds(simulate(folder, *inputs))


def in_python(*words):
    """Its time is that which the script reports."""
    usage = measure(sys.executable, "-B", JOBS.parent / "python_client.py", *words)
    return replace(usage, cpu=float(usage.output))


def python_launch(where):
    return milliseconds(in_python("launches", compiled("nothing.c"), where))


def python_matmul(size):
    command = simulate("matmul", *settings(M=size, N=size, K=size))
    return ratio(in_python("matmul", size), command.cpu, "the command", 12 * size**2)


def cost_of(option, job, *options):
    return ratio(simulate(job, *options, option), simulate(job, *options).cpu, "without", None)


def cost_of_checks(job, *options):
    unchecked = simulate(job, *options, "--no-checks")
    return ratio(simulate(job, *options), unchecked.cpu, "without", None)


def compiling(source):
    program = FOLDER / "program"
    usage = best(BUILD / "aicsim-cc", JOBS / source, "-o", program, "--npu-arch=dav-2201")
    return Result(usage, usage.cpu, " s", tensor_bytes=None)


def after_an_edit(command, name, chip):
    """The quickest run of a job's first kernel, alone in a file that has just been changed."""
    job = json.loads((JOBS / f"{name}.json").read_text())
    source = JOBS / job["kernel"]
    kernel = "__global__".join(source.read_text().split("__global__")[:2])
    edited = FOLDER / f"edited{source.suffix}"
    job.pop("cases", None)
    (FOLDER / "edited.json").write_text(json.dumps(job | {"kernel": edited.name}))
    runs = []
    for _ in range(5):
        edited.write_text(f"{kernel}\nenum {{ edit = {random.getrandbits(31)} }};\n")
        options = [f"--chip={chip}", "--threads=1"]
        runs.append(measure(command, "run", FOLDER / "edited.json", *options))
    return min(runs, key=lambda run: run.cpu)


def edit_and_run(name, chip="910b1"):
    ours, theirs = (after_an_edit(command, name, chip) for command in (AICSIM, BASELINE))
    return ratio(ours, theirs.cpu, "the baseline", None)


def cost_rows():
    """What the checks, the reports and the compiler take. These have no targets."""
    file = FOLDER / "written"
    full = ["matmul", *settings(M=2048, N=2048, K=2048)]
    timed = ["matmul", "--timing-only", *settings(M=4096, N=4096, K=4096)]
    for work, job in (("matmul 2048^3", full), ("4096^3 timing-only", timed)):
        yield f"cost of checks: {work}", partial(cost_of_checks, *job), ""
        yield f"cost of --profile: {work}", partial(cost_of, "--profile", *job), ""
        for option in ("--html", "--trace"):
            yield f"cost of {option}: {work}", partial(cost_of, f"{option}={file}", *job), ""
    yield "cost of --log: matmul 2048^3", partial(cost_of, f"--log={file}", *full), ""
    for job, sizes in (("topk", {"rows": 2048, "n": 8192}), ("gather_mask", {"n": 2**26})):
        yield f"cost of checks: {job}", partial(cost_of_checks, job, *settings(**sizes)), ""
    yield "cost of compiling a small program", partial(compiling, "add_program.cpp"), ""


def job_rows():
    """Each row's name, how to measure it, and its target."""
    big, cubed = 8192**2, partial(matmul, 4096, 4096, 4096)
    cube, registers = dict.fromkeys("MNK", 4096), JOBS / "gelu.json"
    for dtype in ("f16", "bf16", "i8"):
        yield f"matmul 4096^3 {dtype}", partial(cubed, dtype), "<= 1.3"
    yield "matmul 4096^3 f16 950pr", partial(cubed, chip="950pr"), "<= 1.3"
    yield "matmul 4096^3 f16, Matmul library", partial(matmul_library, 4096), "<= 2"
    yield "matmul 2048^3 f16", partial(matmul, 2048, 2048, 2048), "<= 2"
    yield "matmul 2048^3 f16, B transposed", partial(matmul, 2048, 2048, 2048, trans_b=1), "<= 2"
    yield "matmul 2048^3 f32", partial(matmul, 2048, 2048, 2048, "f32"), "<= 1.8"
    yield "matmul odd 4093x4099x4091", partial(matmul, 4093, 4099, 4091), "<= 3"
    yield "matmul skinny 16x16384x8192", partial(matmul, 16, 16384, 8192), "<= 3"
    yield "matmul skinny 16x4096x4096", partial(matmul, 16, 4096, 4096), "<= 3"
    yield "matmul 4096^3 two threads", partial(two_threads, "matmul", **cube), ">= 1.7"
    yield "Llama-3-8B layer, 2048 tokens, timing-only", partial(llama_layer, 2048), "<= 0.25"
    for chip in ("910b1", "950pr"):
        yield (
            f"matmul 7680^3 timing-only {chip}",
            partial(matmul_timing_only, 7680, chip),
            "<= 0.06",
        )
        yield f"attention, 16 heads of 2048 {chip}", partial(attention, 16, 2048, chip), "<= 3"
        yield f"feeds_repeat 256 MB {chip}", partial(feeds_repeat, 256, 1024, chip), "<= 3"
        yield f"gather_mask 256 MB {chip}", partial(gather_mask, 256, chip), "<= 3"
        yield f"add 8192^2 f16 {chip}", partial(add, big, "run", chip), "<= 3"
        yield f"topk 4096x4096 {chip}", partial(topk, 4096, 4096, chip), "<= 2"
    yield "feeds_repeat 256 MB, 64-byte rows", partial(feeds_repeat, 256, 16), "<= 3"
    yield "add 8192^2 f16 through exec", partial(add, big, "exec"), "<= 3"
    yield "add 8192^2 f16 through libaicsim", partial(add, big, "library"), "<= 3"
    yield "matmul 4096^3 f16 through Python", partial(python_matmul, 4096), "<= 1.05"
    yield "empty launch through Python, fresh device", partial(python_launch, "fresh"), "<= 1"
    yield "empty launch through Python, kept device", partial(python_launch, "device"), "<= 1"
    yield "gelu 4096^2 in registers 950pr", partial(gelu, 4096**2), "<= 10"
    yield "gelu 8192^2, two threads", partial(two_threads, registers, n=big), ">= 1.6"
    yield "gelu 8192^2, timing-only", partial(skipping_data, registers, n=big), ">= 4"
    yield "swish, 65536 rows of 256", partial(by_rows, "swish", 65536), ""
    yield "softmax, 65536 rows of 256", partial(by_rows, "softmax", 65536), "<= 2"
    for work in ("norm", "quantise"):
        yield f"{work}, 65536 rows of 256", partial(by_rows, work, 65536), ""
    yield "scalar running sums in UB, 8192 rows", partial(by_rows, "running_sum", 8192), "<= 8"
    yield "scalar loop", partial(scalar_loop, SCALAR_TURNS), ">= 323"
    yield "SIMT threads, by instruction", partial(thread_instructions, 2000), "<= 4"
    yield "small prebuilt job", small_job, "<= 20"
    yield "small operator from its folder", small_operator, "<= 50"
    for program in ("matmul", "attention", "decoder_layer", "topk"):
        for chip in ("910b1", "950pr"):
            yield f"small {program} {chip}", partial(small_job, program, chip), ""
    if BASELINE:
        yield "edit a small kernel and run it", partial(edit_and_run, "rows"), "<= 0.4"
        for chip in ("910b1", "950pr"):
            yield f"edit a small C kernel and run it {chip}", partial(edit_and_run, "add", chip), ""
    yield "check of 1000 cases", partial(checks, 1000), "<= 20"
    yield "sweep of 1000 points, two threads", partial(matmul_designs, 2048), "<= 60"
    yield "sweep of a Llama-3-8B decode step, 200 points, two threads", llama_designs, "<= 60"
    yield "scaling: 10x the matmul", partial(scaling, "matmul", "M", 1024, N=2048, K=2048), "<= 11"
    yield "scaling: 10x the gather_mask", partial(scaling, "gather_mask", "n", 2**23), "<= 11"


def serial_rows():
    for job, sizes in {
        "matmul": dict.fromkeys("MNK", 4096),
        "attention": {"heads": 16, "kv_heads": 4, "tokens": 2048, "dim": HEAD_DIM},
        "rms_norm": {"rows": 16384},
        "swiglu": {"rows": 8192},
        "feeds_repeat": {"rows": 8192, "cols": 1024},
    }.items():
        yield f"serial share of {job}", partial(serial_share, job, **sizes), "<= 5"


# ---- The tables ----


def misses(result, target):
    found = []
    if target:
        relation, limit = target.split()
        if result.figure > float(limit) if relation == "<=" else result.figure < float(limit):
            found.append("missed")
    spare = result.usage.megabytes - (result.tensor_bytes or 0) / MEGABYTE
    if result.tensor_bytes is not None and spare > SPARE_MEGABYTES:
        found.append("too much memory")
    return found


def print_line(cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def print_table(heading, rows):
    if not rows:
        return
    print_line([heading, "CPU time", "Against", "Result", "Target", "Peak memory"])
    print("|---" * 6 + "|")
    for name, run, target in rows:
        result = run()
        time, memory = f"{result.usage.cpu:.3f} s", f"{result.usage.megabytes:.0f} MB"
        figure = f"{result.figure:.{3 if result.figure < 100 else 4}g}{result.unit}"
        limit = target.replace("<=", "≤").replace(">=", "≥")
        verdict = filter(None, [limit, *(f"**{miss}**" for miss in misses(result, target))])
        print_line([name, time, result.against, figure, ", ".join(verdict), memory])
    print()


def main(words):
    def is_chosen(name):
        return not words or any(word in name for word in words)

    tables = {"Work": [*job_rows()], "Serial": [*serial_rows()], "Extra": [*cost_rows()]}
    names = [row[0] for rows in tables.values() for row in rows] + ["instructions"]
    if not any(map(is_chosen, names)):
        sys.exit("no row matches; the rows are:\n" + "\n".join(names))
    for heading, rows in tables.items():
        print_table(heading, [row for row in rows if is_chosen(row[0])])
    if is_chosen("instructions"):
        print(measure(BUILD / "bench-instructions").output)


if __name__ == "__main__":
    with SCRATCH:
        main(sys.argv[1:])
