"""Times the Python package. It prints CPU seconds for a launch, or for a job less starting Python.

python_client.py launches ELF fresh|device
python_client.py matmul SIZE
"""

import sys
import time

from measure import BUILD

sys.path.insert(0, str(BUILD / "python"))
import aicsim  # noqa: E402
import numpy as np  # noqa: E402

LAUNCHES = 2000


def seconds(work, times):
    work()
    start = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - start) / times


def launches(elf, where):
    """The smallest launch, so that nearly all of its time is overhead."""
    kernel, x = aicsim.load(elf).nothing[1], np.zeros(64, np.float32)
    device = aicsim.Device(threads=1) if where == "device" else None
    return seconds(lambda: kernel(x, x.copy(), 64, device=device), LAUNCHES)


def matmul(size):
    sizes = dict.fromkeys("MNK", size)
    return min(seconds(lambda: aicsim.run("matmul", params=sizes, threads=1), 1) for _ in range(3))


print({"launches": launches, "matmul": matmul}[sys.argv[1]](*sys.argv[2:]))
