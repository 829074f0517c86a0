"""The differences that no rule can recognise, and that allowed.toml explains one by one."""

import dataclasses
import fnmatch
import tomllib
from dataclasses import dataclass
from pathlib import Path

from compare import Difference

# Nothing excuses these.
FAULTS = {"crash", "report"}


@dataclass(frozen=True)
class Entry:
    subjects: list[str]
    kinds: list[str]
    reason: str
    at: list[str] = dataclasses.field(default_factory=lambda: ["*"])


def load(file: Path) -> list[Entry]:
    return [Entry(**entry) for entry in tomllib.loads(file.read_text()).get("allow", [])]


def matches(text: str, globs: list[str]) -> bool:
    return any(fnmatch.fnmatchcase(text, glob) for glob in globs)


def explain(entries: list[Entry], subject: str, difference: Difference, function: str) -> Difference:
    """`function` is the name of the one that holds the difference."""
    if difference.reason or difference.kind in FAULTS:
        return difference
    path, line = difference.place or ("", 0)
    for entry in entries:
        is_there = matches(f"{path}:{line}", entry.at) or matches(f"{path}:{function}", entry.at)
        if is_there and matches(subject, entry.subjects) and matches(difference.kind, entry.kinds):
            return dataclasses.replace(difference, reason=f"listed: {entry.reason}")
    return difference
