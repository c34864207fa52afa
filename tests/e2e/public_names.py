"""The functions that the headers give users, and the words that the tests' kernels contain."""

import functools
import importlib
import re
import subprocess

from conftest import ROOT
from library_cases.cases import Cases

HEADERS = ["kernel_operator.h", "c_api/asc_simd.h", "lib/matmul_intf.h", "tiling/tiling_api.h"]
PUBLIC = re.compile(r"(?:AscendC::(?:Reg::)?([A-Z][a-z]\w*)|(asc_\w+))")
CALL = re.compile(r"\b(?:void|bool|auto|\w+_t|T|half|float) &?(\w+)\(([^)]*)")


@functools.cache
def public_functions(arch):
    """Each with its parameters, as a plain compiler sees the headers. It only has to list them, so
    errors do not matter."""
    command = ["clang-19", "-xc++", "-std=c++17", "-w", f"-DAIC_ARCH={arch}", "-ferror-limit=0"]
    command += [f"-I{ROOT}/{folder}" for folder in (".", "sdk/include", "sdk/include/compat")]
    source = "".join(f'#include "{header}"\n' for header in ["aicsim/dialect.h", *HEADERS])

    def output(*options):
        words = [*command, *options, "-"]
        return subprocess.run(words, input=source, capture_output=True, text=True).stdout

    defined = {}
    for name, parameters in CALL.findall(output("-E", "-P")):
        defined[name] = defined.get(name, "") + parameters
    listed = map(PUBLIC.fullmatch, output("-fsyntax-only", "-Xclang", "-ast-list").split())
    names = {found[1] or found[2] for found in listed if found}
    return {name: defined[name] for name in names if name in defined}


def words_in_tests():
    """Those in the sources, and in the statements that the tests generate."""
    tests = ROOT / "tests"
    texts = [
        path.read_text()
        for folder in (tests, ROOT / "programs")
        for path in folder.rglob("*")
        if path.suffix in (".py", ".c", ".cpp", ".asc", ".h", ".json")
    ]
    for name in ("vector_cases", "register_cases", "register_cpp_cases", "system_cases"):
        texts.append(repr(vars(importlib.import_module(name))))
    for path in (tests / "e2e/library_cases").glob("*.py"):
        family, cases = importlib.import_module(f"library_cases.{path.stem}"), Cases("950pr")
        getattr(family, "add_all", id)(cases)
        texts += [statement for statement, *_ in cases.cases]
    return set(re.findall(r"\w+", " ".join(texts)))
