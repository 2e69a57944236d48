"""Other builds of the extension, each in a directory of its own."""

import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from cardroom_evaluator import paths

ROOT = Path(__file__).parents[2]
TESTS = Path(__file__).parent
PACKAGE = ROOT / "libs/cardroom_evaluator"
STAND_IN = [f'-DCARDROOM_AVX512_STAND_IN="{TESTS / "avx512_stand_in.h"}"', "-Wno-psabi"]


def build(directory, *flags):
    package = directory / PACKAGE.name
    shutil.copytree(PACKAGE, package, ignore=shutil.ignore_patterns("*.so", "csrc", "__pycache__"))
    strict = ["-std=c11", "-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-Werror"]
    headers = ["-isystem", sysconfig.get_path("include")]
    sources = sorted(PACKAGE.glob("csrc/*.c"))
    output = ["-shared", "-fPIC", "-o", package / "_native.so"]
    subprocess.run(["gcc", *strict, *flags, *headers, *sources, *output], check=True)
    return {"PYTHONPATH": str(directory)}


def python(environment, *arguments):
    return subprocess.run(
        [sys.executable, *arguments],
        env=os.environ | environment,
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


@pytest.fixture(scope="module")
def sanitized(tmp_path_factory):
    flags = ["-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    flags += [] if "avx512" in paths() else STAND_IN
    runtime = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip()
    return build(tmp_path_factory.mktemp("sanitized"), *flags) | {
        "LD_PRELOAD": runtime,
        # Python never frees some of its own memory.
        "ASAN_OPTIONS": "detect_leaks=0",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    }


@pytest.mark.parametrize(
    ("module", "allocator", "selection"),
    [
        # Python's own allocator would hide the ends of small buffers and the freeing of objects.
        # With a stand-in for AVX-512, the paths are not the CPU's.
        ("test_batches", "malloc", "not paths_are_those_that_the_cpu_has"),
        ("test_arguments", "malloc", ""),
        # These leave out what spends its time in the Python reference.
        ("test_every_hand", "pymalloc", "second and (batch or rank7)"),
        ("test_poker_order", "pymalloc", ""),
        ("test_big_two", "pymalloc", "not nothing_else and (True-0 or not reference)"),
        ("test_arrangements", "pymalloc", "not reference"),
    ],
)
def test_it_runs_clean_under_asan_and_ubsan(sanitized, module, allocator, selection):
    # Uncaptured, or a sanitizer's report would be lost with the process.
    options = ["-qx", "--capture=no", "-p", "no:cacheprovider", f"--confcutdir={TESTS}"]
    environment = sanitized | {"PYTHONMALLOC": allocator}
    result = python(environment, "-m", "pytest", *options, TESTS / f"{module}.py", "-k", selection)
    assert result.returncode == 0, result.stdout


def test_asan_is_watching(sanitized):
    lie_about_a_length = """
import array, ctypes, cardroom_evaluator
masks = array.array("Q", [31]) * 32
longer = (ctypes.c_uint64 * 64).from_address(masks.buffer_info()[0])
cardroom_evaluator.rank5_batch(longer, bytearray(4 * 64))
"""
    result = python(sanitized | {"PYTHONMALLOC": "malloc"}, "-c", lie_about_a_length)
    assert result.returncode != 0
    assert "AddressSanitizer" in result.stdout
    assert "batch_kernel.h" in result.stdout


def test_ubsan_is_watching(sanitized):
    skip_the_check_of_a_key = """
import ctypes
from cardroom_evaluator import _native
ctypes.CDLL(_native.__file__).poker_leading_rank(0)
"""
    result = python(sanitized, "-c", skip_the_check_of_a_key)
    assert result.returncode != 0
    assert "runtime error: passing zero to clz()" in result.stdout


def test_the_sanitized_run_covers_every_path_of_this_architecture(sanitized):
    result = python(sanitized, "-c", "import cardroom_evaluator as e; print(*e.paths())")
    extra = {"avx512"} if platform.machine() == "x86_64" else set()
    assert set(result.stdout.split()) == {*paths(), *extra}


def refusal_of_setup(directory, environment, *prelude):
    arguments = ["setup.py", "-q", "build_ext", f"-b{directory}", f"-t{directory}"]
    run_setup = f"import runpy, sys; sys.argv = {arguments!r}; runpy.run_path('setup.py')"
    result = python(environment, "-c", "\n".join([*prelude, run_setup]))
    assert result.returncode == 1
    [sentence] = result.stdout.splitlines()
    return sentence


def test_a_missing_compiler_gets_one_sentence(tmp_path):
    sentence = refusal_of_setup(tmp_path, {"CC": "no-such-cc -pthread"})
    assert sentence.startswith("Cardroom needs a C compiler and 'no-such-cc' was not found")


def test_missing_headers_get_one_sentence(tmp_path):
    sentence = refusal_of_setup(
        tmp_path,
        {},
        "import setuptools, distutils.sysconfig",
        f"distutils.sysconfig.get_python_inc = lambda *_, **__: {str(tmp_path)!r}",
    )
    assert sentence.startswith("Cardroom needs Python's C headers and Python.h was not found")
