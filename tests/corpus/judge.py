"""Chooses the builds of a subject, and judges them."""

import dataclasses
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import allowed
import compare
from builds import Build, Result, Status
from compare import Difference, Sources
from counts import Counts, Place
from subject import CorpusError, Subject

LINES = ("--lines",)
CENTRES = ("--auto-all", "--mcdc")


@dataclass
class Verdict:
    """`status` is the best of any measured build. `functions` and `unknown` are by compiler."""

    status: Status = Status.DOES_NOT_COMPILE
    lines: int = 0
    differences: list[Difference] = field(default_factory=list)
    functions: dict[str, set[Place]] = field(default_factory=dict)
    unknown: dict[str, set[Place]] = field(default_factory=dict)


@dataclass
class Judge:
    result: Callable[[Subject, Build], Result]
    compilers: list[str]
    entries: list[allowed.Entry]
    every_level: bool = False

    def builds(self, subject: Subject) -> list[Build]:
        """The first compiler's two levels, and one or both of each other's. The name decides which has centres."""
        choice = zlib.crc32(subject.name.encode())
        keys = (LINES, CENTRES) if subject.always_centres_at_o2 or choice & 1 else (CENTRES, LINES)
        chosen: list[Build] = []
        for compiler in self.compilers:
            low, high = Build(compiler, "-O0", keys[0]), Build(compiler, "-O2", keys[1])
            if subject.language != "fortran" or low.is_gcc:
                chosen += [low, high] if self.every_level or not chosen else [high if choice & 2 else low]
        return chosen

    def reference(self, subject: Subject) -> tuple[Build, Result] | None:
        """The build for gcov, by the first GCC."""
        for build in (Build(compiler, "-O0", gcov=True) for compiler in self.compilers):
            if build.is_gcc:
                return build, self.result(subject, build)
        return None

    def verdict(self, subject: Subject, sources: Sources) -> Verdict:
        verdict = Verdict()
        passed: dict[Build, Result] = {}
        for build in self.builds(subject):
            result = self.result(subject, build)
            verdict.status = max(verdict.status, result.status)
            verdict.differences += self.against_plain(subject, build, result)
            if result.counts:
                passed[build] = result
                verdict.lines = max(verdict.lines, len(result.counts.lines))
                self.count_unknown(verdict, build.compiler, result.counts)

        differences = list(self.against_each_other(subject, passed, sources))
        if passed and (reference := self.reference(subject)):
            build, gcov = reference
            ours = next((each for each in passed if (each.compiler, each.level) == (build.compiler, build.level)), None)
            if ours and gcov.counts:
                differences += compare.with_gcov(ours, passed[ours], gcov.counts, sources)
        verdict.differences = [allowed.explain(self.entries, subject.name, each, function_name(each, passed))
                               for each in verdict.differences + differences]
        return verdict

    def against_plain(self, subject: Subject, build: Build, result: Result) -> Iterator[Difference]:
        """The plain build is made only when it can tell something."""
        plain = dataclasses.replace(build, keys=())
        if result.report_error:
            yield Difference("report", f"{build}: {result.report_error}")
        if result.status != Status.PASSES:
            plainly = self.result(subject, plain)
            if subject.is_package and plainly.status != Status.PASSES:
                raise CorpusError(f"it fails with plain {plain}: {plainly.message}")
            yield from compare.with_plain(build, result, plainly)
        elif subject.check and subject.output_is_verdict:
            reference = self.reference(subject)
            if not reference or reference[1].output != result.output:
                yield from compare.output_with_plain(build, result, self.result(subject, plain))

    def against_each_other(self, subject: Subject, passed: dict[Build, Result],
                           sources: Sources) -> Iterator[Difference]:
        """A compiler's second level against its first, and its first against that level of the first compiler."""

        def gcov(build: Build) -> Counts | None:
            return self.result(subject, Build(build.compiler, build.level, gcov=True)).counts

        builds = list(passed)
        for index, build in enumerate(builds[1:], 1):
            other = max(builds[:index], key=lambda each: (each.compiler == build.compiler, each.level == build.level))
            yield from compare.Pair((other, build), (passed[other], passed[build]), sources, gcov).differences()

    @staticmethod
    def count_unknown(verdict: Verdict, compiler: str, counts: Counts) -> None:
        unknown = {counts.owner(place) for place, line in counts.lines.items() if line.unknown}
        verdict.unknown.setdefault(compiler, set()).update(unknown)
        verdict.functions.setdefault(compiler, set()).update(counts.entries(), unknown)


def function_name(difference: Difference, passed: dict[Build, Result]) -> str:
    if difference.place and not difference.reason:
        for result in passed.values():
            if result.counts and (function := result.counts.function_at(difference.place)):
                return function.name
    return ""
