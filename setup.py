"""Builds the C library for the Python package. pyproject.toml has the rest."""

import os
import re
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path

from setuptools import setup  # type: ignore[import]
from setuptools.command.build_py import build_py  # type: ignore[import]
from setuptools.command.sdist import sdist  # type: ignore[import]

ROOT = Path(__file__).resolve().parent
LIBRARY = "liblifesimd.so"
# All that it takes to configure the project and make the library.
SOURCES = [
    "configure.ac",
    "Makefile.am",
    "include/*.h",
    "src/**/*.[ch]",
    "src/library/*.in",
    "src/library/*.map",
]
SOURCES += [f"{folder}/**/local.mk" for folder in ("src", "tests", "perf")]


def sources() -> list[Path]:
    return [path.relative_to(ROOT) for pattern in SOURCES for path in ROOT.glob(pattern)]


def make_library(target: Path) -> None:
    """It works on a copy, because configure refuses sources that have been built in place."""
    with tempfile.TemporaryDirectory() as folder:
        for path in sources():
            Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / path, Path(folder, path))
        configure = [
            "./configure",
            "--without-mpi",
            "--disable-dependency-tracking",
            f"CFLAGS={os.environ.get('CFLAGS', '-O2')}",
        ]
        make = ["make", f"-j{len(os.sched_getaffinity(0))}", "liblifesimd.la"]
        for command in (["autoreconf", "--install"], configure, make):
            if not shutil.which(command[0]) and command is not configure:
                raise SystemExit(f"{command[0]} is missing; docs/python.md lists the packages to install")
            subprocess.run(command, cwd=folder, check=True)
        shutil.copy(Path(folder, ".libs", LIBRARY), target)


class BuildWithLibrary(build_py):  # type: ignore[misc]
    def run(self) -> None:
        super().run()
        make_library(Path(ROOT / "src/python" if self.editable_mode else self.build_lib, "lifesimd", LIBRARY))


class PackWithSources(sdist):  # type: ignore[misc]
    def make_release_tree(self, base_dir: str, files: list[str]) -> None:
        super().make_release_tree(base_dir, [*files, *map(str, sources())])


setup(
    version=re.findall(r"AC_INIT\(\[lifesimd\], \[(.*)\]\)", (ROOT / "configure.ac").read_text())[0],
    cmdclass={"build_py": BuildWithLibrary, "sdist": PackWithSources},
    # The package has no extension module, so one wheel serves every Python on this platform.
    options={"bdist_wheel": {"plat_name": sysconfig.get_platform()}},
)
