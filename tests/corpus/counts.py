"""What a build says of each line and function, read from profreport's JSON or from gcov's."""

import json
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple


class Place(NamedTuple):
    path: str
    line: int


class Line(NamedTuple):
    runs: int
    outcomes: tuple[int, ...] = ()
    unknown: bool = False


class Function(NamedTuple):
    name: str
    first: int
    last: int
    entries: int


@dataclass
class Counts:
    lines: dict[Place, Line] = field(default_factory=dict)
    functions: dict[str, list[Function]] = field(default_factory=dict)
    conditions: dict[Place, list[str]] = field(default_factory=dict)

    def function_at(self, place: Place) -> Function | None:
        """The innermost."""
        around = [each for each in self.functions.get(place.path, []) if each.first <= place.line <= each.last]
        return min(around, key=lambda each: each.last - each.first) if around else None

    def owner(self, place: Place) -> Place:
        """The start of the function that holds a line. A line outside all functions stands for itself."""
        function = self.function_at(place)
        return Place(place.path, function.first) if function else place

    def entries(self) -> dict[Place, tuple[int, ...]]:
        """By place, since the compilers spell some names differently."""
        found: dict[Place, tuple[int, ...]] = {}
        for path, functions in self.functions.items():
            for function in sorted(functions, key=lambda each: each.entries):
                place = Place(path, function.first)
                found[place] = (*found.get(place, ()), function.entries)
        return found


def from_profreport(text: str) -> Counts:
    counts = Counts()
    for file in (json.loads(text)["coverage"] or {"files": []})["files"]:
        counts.functions[file["path"]] = [Function(each["name"], each["line"], each["end_line"], each["count"])
                                          for each in file["functions"]]
        for line in file["lines"]:
            place = Place(file["path"], line["line"])
            outcomes = tuple(branch["count"] for branch in line["branches"])
            counts.lines[place] = Line(line["count"], outcomes, line.get("unknown", False))
            counts.conditions[place] = [branch["text"] for branch in line["branches"] if branch["outcome"] != "false"]
    return counts


def add_file(counts: Counts, root: Path, file: Path, lines: Iterable[tuple[int, int]]) -> None:
    """Files outside `root` are left out."""
    path = Path(os.path.realpath(file))
    if path.is_relative_to(root) and path.is_file():
        relative = str(path.relative_to(root))
        for number, runs in lines:
            place = Place(relative, number)
            counts.lines[place] = Line(counts.lines.get(place, Line(0)).runs + runs)


def from_gcov(text: str, root: Path, folder: Path) -> Counts:
    """`text` has one JSON document on each line, for each unit."""
    counts = Counts()
    for file in (file for unit in text.splitlines() for file in json.loads(unit)["files"]):
        add_file(counts, root, folder / file["file"], ((line["line_number"], line["count"]) for line in file["lines"]))
    return counts


def from_llvm_gcov(text: str, root: Path, folder: Path) -> Counts:
    """`text` is the annotated source of each file."""
    counts = Counts()
    for file in re.split(r"^ +-: +0:Source:", text, flags=re.MULTILINE)[1:]:
        lines = re.findall(r"^ *(?:(\d+)|#####): *(\d+):", file, re.MULTILINE)
        add_file(counts, root, folder / file.partition("\n")[0], ((int(line), int(runs or 0)) for runs, line in lines))
    return counts
