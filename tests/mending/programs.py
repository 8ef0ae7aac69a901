"""Builds the programs of corpus/programs in a folder, and runs them under the real profilers."""

import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

from harness import CORPUS, run, skip

COMPILERS = {"sums.c": "gcc", "grid.cpp": "g++", "heat.f90": "gfortran"}


def require(*tools):
    missing = [tool for tool in tools if not shutil.which(tool)]
    if missing:
        skip(f"not installed: {', '.join(missing)}")


@contextmanager
def built(*flags):
    """Yields a folder that holds the sources and the programs, and the programs' names."""
    require(*COMPILERS.values())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for source, compiler in COMPILERS.items():
            shutil.copy(CORPUS / "programs" / source, folder)
            run(compiler, "-g", *flags, source, "-o", Path(source).stem, cwd=folder)
        yield folder, [Path(source).stem for source in COMPILERS]


def under_gprof(folder, program, effort):
    """The data file of one run. Each run has its own folder, since the name is fixed."""
    home = Path(tempfile.mkdtemp(dir=folder))
    run(folder / program, str(effort), cwd=home)
    return home / "gmon.out"


def under_valgrind(folder, tool, options, command):
    """The data file of one run."""
    require("valgrind")
    data = Path(tempfile.mkdtemp(dir=folder)).relative_to(folder) / f"{tool}.out"
    valgrind = ["valgrind", "-q", f"--tool={tool}", f"--{tool}-out-file={data}"]
    run(*valgrind, *options, *command, cwd=folder, stdin="")
    return data
