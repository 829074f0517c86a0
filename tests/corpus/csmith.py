"""Random C programs. Each is named by its seed, and prints a checksum of all that it computed."""

import os
import subprocess
import tempfile
from pathlib import Path

from subject import Subject

SEEDS = 1000


def names(source: str, work: Path) -> list[str]:
    return [str(seed) for seed in range(1, SEEDS + 1)]


def subject(source: str, name: str, work: Path) -> Subject:
    root = work / source
    root.mkdir(exist_ok=True)
    if not (root / f"{name}.c").exists():
        with tempfile.TemporaryDirectory(dir=work) as folder:
            subprocess.run(["csmith", "--seed", name, "--max-funcs", "4", "--output", "program.c"], cwd=folder,
                           check=True)
            os.rename(f"{folder}/program.c", root / f"{name}.c")
    build = f'cc -w -isystem /usr/include/csmith "$SRC"/{name}.c -o test'
    # Some never end, and the others take milliseconds.
    return Subject(f"{source}/{name}", root, "c", build, "ulimit -t 1; ./test", output_is_verdict=True)
