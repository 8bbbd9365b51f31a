"""Builds the extension; everything else is in pyproject.toml."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CORE = Path("oefec/_core")
FLAGS = ["-std=c11", "-O2", "-g0", "-fno-strict-aliasing", "-fvisibility=hidden", "-Wall"]


def files(*patterns: str) -> list[str]:
    return sorted(str(path) for pattern in patterns for path in CORE.glob(pattern))


native = Extension(
    "oefec._core._native",
    sources=files("*.pyx", "*.c"),
    depends=files("*.h", "*.inc", "*.pxi", "*.pxd"),
    include_dirs=[str(CORE)],
    extra_compile_args=FLAGS + os.environ.get("OEFEC_CFLAGS", "").split(),
)

setup(ext_modules=cythonize([native], build_dir="build/cython"))
