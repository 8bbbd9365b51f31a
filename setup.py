"""Builds the extension, or the pure-Python package; everything else is in pyproject.toml."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import CCompilerError, ExecError, PlatformError

CORE = Path("oefec/_core")
FLAGS = ["-std=c11", "-O2", "-g0", "-fno-strict-aliasing", "-fvisibility=hidden", "-Wall"]
FLAGS += ["-fno-fast-math"]  # whatever CFLAGS says: the lanes of doubles rely on exact rounding
PROBE = "#include <Python.h>\nunsigned __int128 wide __attribute__((unused));\n"
NO_COMPILER = """

oefec's kernels need GCC or Clang and Python's headers on a 64-bit system, and a trial
compilation failed. Install them (Debian: apt install build-essential python3-dev; macOS:
xcode-select --install), or get the pure-Python build, which is thousands of times slower:

    OEFEC_PURE_PYTHON=1 pip install --no-cache-dir <the same source>
"""


class BuildKernels(build_ext):  # type: ignore[misc]
    def build_extensions(self) -> None:
        compile_sources = self.compiler.compile
        with TemporaryDirectory() as folder:
            probe = Path(folder, "probe.c")
            probe.write_text(PROBE)
            try:
                compile_sources([str(probe)], output_dir=folder)
            except (CCompilerError, ExecError, PlatformError, OSError):
                raise PlatformError(NO_COMPILER) from None

        def in_parallel(sources: list[str], **options: Any) -> list[str]:
            """setuptools takes the files of one extension in turn."""
            with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
                return [*pool.map(lambda source: compile_sources([source], **options)[0], sources)]

        self.compiler.compile = in_parallel
        super().build_extensions()


class BuildWithoutKernels(build_py):  # type: ignore[misc]
    def run(self) -> None:
        super().run()
        self.copy_file(str(CORE / "absent.py"), str(self.build_lib / CORE / "_native.py"))


def files(*patterns: str) -> list[str]:
    return sorted(str(path) for pattern in patterns for path in CORE.rglob(pattern))


if os.environ.get("OEFEC_PURE_PYTHON", "") not in ("", "0"):
    setup(cmdclass={"build_py": BuildWithoutKernels})
else:
    subprocess.run([sys.executable, "scripts/generate_formulas.py"], check=True)
    native = Extension(
        "oefec._core._native",
        sources=files("*.pyx", "*.c"),
        depends=files("*.h", "*.inc", "*.pxi", "*.pxd"),
        include_dirs=[str(CORE)],
        libraries=["m"],
        extra_compile_args=FLAGS + os.environ.get("OEFEC_CFLAGS", "").split(),
    )
    setup(
        ext_modules=cythonize([native], build_dir="build/cython"),
        cmdclass={"build_ext": BuildKernels},
    )
