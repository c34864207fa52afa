"""The parts of UB and L1 that a kernel may use, as the reference's guide gives them."""

import pytest
from conftest import KERNELS


@pytest.mark.parametrize(
    ("arch", "told", "most", "spare"),
    [(2201, "196352 524032", 192 << 10, 0), (3510, "253952 524288", 248 << 10, 6 << 10)],
)
def test_tiling_is_told_the_usable_sizes_and_allocators_keep_to_them(work, arch, told, most, spare):
    work.command("aicsim-cc", KERNELS / "core/usable.asc", "-o", "demo", f"--npu-arch=dav-{arch}")
    assert work.command("./demo", most).stdout == f"{told}\n"
    assert ("spills" in work.command("./demo", most + spare).stderr) == (spare > 0)
    refusal = work.command("aicsim", "exec", "--", "./demo", most + spare + 32, code=3).stderr
    assert f"runs past its end at {most}" in refusal and "the kernel uses it" in refusal
