"""Jobs around kernels/jobs/copy.c, which all share one compilation."""

from conftest import KERNELS

SOURCES = KERNELS / "jobs"


def job_for(entry, args, **keys):
    return {
        "kernel": str(SOURCES / "copy.c"),
        "core": "vector",
        "entry": entry,
        "args": args,
        **keys,
    }


def copy_job(x=None, y=None, parameters=None, **keys):
    """y = x, of any type and shape. The arguments change or add to the job's keys."""
    tensor = {"dtype": "dtype", "shape": ["n..."]}
    args = [
        {"name": "x", **tensor, "input": {"random": True}, **(x or {})},
        {"name": "y", **tensor, "output": True, **(y or {})},
        {"name": "bytes", "dtype": "u64", "value": "n * sizeof(dtype)"},
        {"name": "tile", "dtype": "u64", "value": "tile"},
    ]
    parameters = {"n": 64, "dtype": "f32", "tile": 4096, **(parameters or {})}
    return job_for("copy", args, parameters=parameters, **keys)
