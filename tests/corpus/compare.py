"""Finds the differences between the builds of a subject, and names the rule that allows each, if one does."""

import functools
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from builds import Build, Result, Status
from c_constants import constant_if_around, declares_constexpr
from c_text import CText
from counts import Counts, Line, Place
from fortran_text import FortranText
from subject import Subject

JUMP = re.compile(r"(break|continue|goto|return) [^;{}]*; ")
ASKS_FOR_LEVEL = re.compile(r"__OPTIMIZE__|__builtin_(constant_p|(dynamic_)?object_size)")


@dataclass(frozen=True)
class Difference:
    """`reason` is empty while it is unexplained."""

    kind: str
    detail: str
    place: Place | None = None
    reason: str = ""


class Sources:
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.texts: dict[str, CText | FortranText] = {}

    def __getitem__(self, path: str) -> CText | FortranText:
        if path not in self.texts:
            file = self.subject.root / path
            text = file.read_text(encoding="latin-1") if file.is_file() else ""
            if self.subject.language == "fortran" and file.suffix not in (".c", ".h"):
                by_name = file.suffix.lower() in (".f", "") and "-ffree-form" not in self.subject.build
                self.texts[path] = FortranText(text, fixed_form=by_name or "-ffixed-form" in self.subject.build)
            else:
                self.texts[path] = CText(text)
        return self.texts[path]

    def line(self, place: Place) -> str:
        return "".join(self[place.path].lines[place.line - 1:place.line]).strip()


def with_plain(build: Build, measured: Result, plain: Result) -> Iterator[Difference]:
    """What compiles plainly compiles measured, what passes plainly passes measured, and no input adds a crash."""
    if measured.status < plain.status:
        kind = {Status.CRASHES_THE_COMPILER: "crash", Status.DOES_NOT_COMPILE: "compile", Status.FAILS: "run"}
        yield Difference(kind[measured.status], f"{build}: {measured.message}")


def output_with_plain(build: Build, measured: Result, plain: Result) -> Iterator[Difference]:
    if measured.status == plain.status == Status.PASSES and measured.output != plain.output:
        reason = "varies between runs" if plain.output_varies else ""
        yield Difference("output", f"{build} prints something else than the plain build", None, reason)


def earlier_in_statement(place: Place, ours: Counts, sources: Sources) -> list[Line]:
    numbers = range(sources[place.path].continued.get(place.line, place.line), place.line)
    return [line for number in numbers if (line := ours.lines.get(Place(place.path, number)))]


def why_not_coverable(place: Place, gcov_runs: int, ours: Counts, sources: Sources) -> str:
    text = sources[place.path]
    if reason := text.not_coverable(place.line):
        return reason
    if place.line in text.parallel_directives:
        return "OpenMP or OpenACC directive"
    if place.line not in text.starts and earlier_in_statement(place, ours, sources):
        return "rest of a statement"

    def is_constexpr(name: str) -> bool:
        texts = (sources[path] for path in {place.path, *ours.functions})
        return any(declares_constexpr(each, name) for each in texts if isinstance(each, CText))

    if isinstance(text, CText) and (start := constant_if_around(text, place.line, is_constexpr)):
        if start == place.line or not gcov_runs:
            return "constant condition"
    return ""


def is_shared_jump(place: Place, gcov: Counts, sources: Sources) -> bool:
    """The jumps out of a block share the code that ends its variables' lives, and gcov charges that to the first.

    Then either the line before the jump never ran, or it ran as often as the line after the jump.
    """
    text = sources[place.path]
    if not isinstance(text, CText) or not JUMP.fullmatch(text.tokens.get(place.line, "")):
        return False
    previous = max((line for line in text.tokens if line < place.line), default=0)
    following = min((line for line in text.tokens if line > place.line), default=0)
    before = gcov.lines.get(Place(place.path, text.continued.get(previous, previous)))
    after = gcov.lines.get(Place(place.path, following))
    return before is not None and (before.runs == 0 or before == after)


def why_unrun(place: Place, ours: Counts, gcov: Counts, varying: set[Place], sources: Sources) -> str:
    if ours.lines[place].unknown:
        return "unknown"
    if ours.owner(place) in varying:
        return "varies between runs"
    if is_shared_jump(place, gcov, sources):
        return "gcov's own counts say that the jump did not run"
    # gcov charges a statement to its last line, where a part that did not run may start.
    return "rest of a statement" if any(line.runs for line in earlier_in_statement(place, ours, sources)) else ""


def with_gcov(build: Build, measured: Result, gcov: Counts, sources: Sources) -> Iterator[Difference]:
    ours = measured.counts or Counts()
    for place, theirs in sorted(gcov.lines.items()):
        line = ours.lines.get(place)
        if line is None:
            yield Difference("unlisted", f"gcov counts {theirs.runs}, {build} has no such line", place,
                             why_not_coverable(place, theirs.runs, ours, sources))
        elif theirs.runs and not line.runs:
            yield Difference("unrun", f"gcov counts {theirs.runs}, {build} 0", place,
                             why_unrun(place, ours, gcov, measured.varying, sources))


def show(line: Line | None) -> str:
    if line is None:
        return "no such line"
    return "unknown" if line.unknown else f"{line.runs}{list(line.outcomes) or ''}"


class Pair:
    """Two measured builds that both passed. `gcov` makes a like build with the compiler's own counters."""

    def __init__(self, builds: tuple[Build, Build], results: tuple[Result, Result], sources: Sources,
                 gcov: Callable[[Build], Counts | None]) -> None:
        self.builds, self.sources, self.gcov = builds, sources, gcov
        self.counts = [result.counts or Counts() for result in results]
        self.varying = results[0].varying | results[1].varying
        self.same_compiler = builds[0].compiler == builds[1].compiler

    def differences(self) -> Iterator[Difference]:
        first, second = self.counts
        for place in sorted(first.lines.keys() | second.lines.keys()):
            one, other = first.lines.get(place), second.lines.get(place)
            if one == other:
                continue
            if (one and one.unknown) or (other and other.unknown):
                kind, reason = "line", "unknown"
            elif not one or not other:
                kind, reason = "line", self.why_absent(place, second if one else first)
            elif len(one.outcomes) != len(other.outcomes):
                yield self.difference("outcomes", place, self.own_conditions(place, first, second),
                                      self.own_conditions(place, second, first), "")
                continue
            else:
                kind, reason = "count", self.why_other_count(place)
            yield self.difference(kind, place, show(one), show(other), reason)

        ours, theirs = first.entries(), second.entries()
        for place in sorted(ours.keys() | theirs.keys()):
            these, those = ours.get(place, ()), theirs.get(place, ())
            if len(these) != len(those):
                reason = "" if these and those else self.why_absent(place, second if these else first)
                yield self.difference("function", place, f"entries {list(these)}", f"{list(those)}", reason)
            elif these != those:
                yield self.difference("count", place, f"entries {list(these)}", f"{list(those)}",
                                      self.why_other_count(place))

    def difference(self, kind: str, place: Place, one: str, other: str, reason: str) -> Difference:
        between = "levels" if self.same_compiler else "compilers"
        return Difference(f"{between}-{kind}", f"{self.builds[0]}: {one}, {self.builds[1]}: {other}", place, reason)

    @staticmethod
    def own_conditions(place: Place, ours: Counts, theirs: Counts) -> str:
        own = Counter(ours.conditions.get(place, [])) - Counter(theirs.conditions.get(place, []))
        return f"{len(ours.lines[place].outcomes)} outcomes" + "".join(f" `{text[:200]}`" for text in own)

    def why_absent(self, place: Place, lacking: Counts) -> str:
        text = self.sources[place.path]
        if isinstance(text, CText) and (arm := text.conditional_arm(place.line)):
            asks = not self.same_compiler or any(map(ASKS_FOR_LEVEL.search, text.lines))
            is_guard = re.match(r"#ifndef(\w+)#define\1$", "".join("".join(text.lines[arm.start - 1:][:2]).split()))
            if asks and not is_guard and not any(Place(place.path, line) in lacking.lines for line in arm):
                return "#if chooses other text"
        return ""

    def why_other_count(self, place: Place) -> str:
        if self.counts[0].owner(place) in self.varying:
            return "varies between runs"
        if reason := self.why_skipped(place):
            return reason
        return "gcov counts that difference too" if self.counts[0].owner(place) in self.run_differently else ""

    @functools.cached_property
    def run_differently(self) -> set[Place]:
        """The functions with a line on which the builds differ, and each has the count of its compiler's gcov."""
        gcovs = [self.gcov(build) or Counts() for build in self.builds]
        found = set()
        for place in self.counts[0].lines:
            lines = [counts.lines.get(place) for counts in self.counts + gcovs]
            runs = [line.runs if line else 0 for line in lines]
            if lines[1] and all(gcov.lines for gcov in gcovs) and runs[0] != runs[1] and runs[:2] == runs[2:]:
                found.add(self.counts[0].owner(place))
        return found

    def why_skipped(self, place: Place) -> str:
        text = self.sources[place.path]
        one, other = (counts.function_at(place) for counts in self.counts)
        if not isinstance(text, CText) or not one or not other:
            return ""
        if ASKS_FOR_LEVEL.search("".join(text.lines[one.first - 1:one.last])):
            return "asks what the optimiser knows"
        if one.entries == other.entries:
            return ""
        declaration = text.declaration(one.first)
        if re.search(r"constexpr", declaration, re.IGNORECASE):
            return "call at compile time"
        if re.search(r"__attribute__ \( \( [^;{]*\b_*(const|pure)_* [,)]|gnu :: (const|pure)", declaration):
            return "const or pure function"
        return ""
