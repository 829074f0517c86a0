"""What the corpus is made of, whichever source it comes from."""

from dataclasses import dataclass
from pathlib import Path


class CorpusError(Exception):
    """The corpus itself cannot go on. It is no verdict on profplug."""


@dataclass(frozen=True)
class Subject:
    """A program or package.

    `build` and `check` are Bash, run in an empty folder with `$SRC` naming `root`. `build` calls the
    compilers as `cc`, `cxx` and `fc`. A subject without a `check` is only compiled.
    """

    name: str
    root: Path
    language: str
    build: str
    check: str = ""
    is_package: bool = False
    output_is_verdict: bool = False
    always_centres_at_o2: bool = False
