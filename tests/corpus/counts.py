"""What a build says of each line and function, read from profreport's JSON or from gcov's."""

import json
import os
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
            outcomes = tuple(branch["count"] for branch in line["branches"])
            counts.lines[Place(file["path"], line["line"])] = Line(line["count"], outcomes, line.get("unknown", False))
    return counts


def from_gcov(text: str, root: Path) -> Counts:
    """`text` has one JSON document on each line, for each unit. Files outside `root` are left out."""
    counts = Counts()
    for unit in map(json.loads, text.splitlines()):
        for file in unit["files"]:
            path = Path(os.path.realpath(os.path.join(unit.get("current_working_directory", ""), file["file"])))
            if path.is_relative_to(root) and path.is_file():
                relative = str(path.relative_to(root))
                for line in file["lines"]:
                    place = Place(relative, line["line_number"])
                    counts.lines[place] = Line(counts.lines.get(place, Line(0)).runs + line["count"])
    return counts
