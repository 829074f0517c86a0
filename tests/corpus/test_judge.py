"""Plants each kind of difference in made-up results, and expects the corpus to report it and fail."""

import contextlib
import copy
import io
import tempfile
import unittest
from pathlib import Path

import allowed
from builds import Build, Result, Status
from compare import Sources
from counts import Counts, Function, Line, Place
from judge import Judge, Verdict
from subject import CorpusError, Subject
from summary import Summary

PROGRAM = """\
constexpr int twice(int n) { return 2 * n; }
int main(int argc, char **)
{
    if (argc > 0 &&
        argc < 9)
        print(1,
              2);
#ifdef __clang__
    print(3);
#endif
}
"""
OUR_LINES = {1: Line(1), 2: Line(1), 4: Line(1, (1, 0)), 5: Line(1, (1, 0)), 6: Line(1)}


def at(line: int) -> Place:
    return Place("a.cpp", line)


class PlantedDifferences(unittest.TestCase):
    def setUp(self) -> None:
        root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (root / "a.cpp").write_text(PROGRAM)
        self.subject = Subject("c++/a.cpp", root, "c++", "build", "check", output_is_verdict=True)
        ours = Counts({at(number): line for number, line in OUR_LINES.items()},
                      {"a.cpp": [Function("twice", 1, 1, 1), Function("main", 2, 11, 1)]})
        self.results = {f"{compiler} {level}": Result(Status.PASSES, counts=copy.deepcopy(ours))
                        for compiler in ("gcc", "clang") for level in ("-O0", "-O2")}
        self.results["gcov"] = Result(Status.PASSES, counts=Counts({at(line): Line(1) for line in (2, 4, 5, 6, 7, 11)}))
        self.results["plain"] = Result(Status.PASSES)
        self.entries: list[allowed.Entry] = []

    def result(self, subject: Subject, build: Build) -> Result:
        if build.gcov:
            return self.results.get(f"gcov of {build.compiler}", self.results["gcov"])
        return self.results[f"{build.compiler} {build.level}" if build.keys else "plain"]

    def counts(self, prefix: str) -> list[Counts]:
        return [result.counts for name, result in self.results.items() if name.startswith(prefix) and result.counts]

    def plant(self, prefixes: str, number: int, line: Line | None) -> None:
        for counts in (counts for prefix in prefixes.split(",") for counts in self.counts(prefix)):
            if line:
                counts.lines[at(number)] = line
            else:
                del counts.lines[at(number)]

    def verdict(self) -> Verdict:
        judge = Judge(self.result, ["gcc", "clang"], self.entries, every_level=True)
        return judge.verdict(self.subject, Sources(self.subject))

    def expect(self, status: int, *unexplained: tuple[str, int]) -> str:
        verdict = self.verdict()
        found = {(each.kind, each.place.line if each.place else 0) for each in verdict.differences if not each.reason}
        self.assertEqual(found, set(unexplained))
        summary = Summary(show_explained=False)
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            summary.add(self.subject.name, True, verdict, Sources(self.subject))
            self.assertEqual(summary.finish(), status)
        for kind, _ in unexplained:
            self.assertIn(f"c++/a.cpp: {kind}:", printed.getvalue())
        return printed.getvalue()

    def test_agreement_passes(self) -> None:
        self.assertIn("Explained: rest of a statement 1; braces 1", self.expect(0))

    def test_a_failure_counts_only_if_the_plain_build_does_better(self) -> None:
        for status, kind in ((Status.CRASHES_THE_COMPILER, "crash"), (Status.DOES_NOT_COMPILE, "compile"),
                             (Status.FAILS, "run")):
            self.results["clang -O2"] = Result(status)
            self.results["plain"] = Result(Status(status + 1))
            self.expect(1, (kind, 0))
            self.results["plain"] = Result(status)
            self.expect(0)

    def test_a_package_must_pass_plainly(self) -> None:
        self.subject = Subject("packages/a", self.subject.root, "c++", "build", "check", is_package=True)
        self.results["gcc -O2"] = self.results["plain"] = Result(Status.FAILS)
        self.assertRaises(CorpusError, self.verdict)

    def test_other_output(self) -> None:
        self.results["gcc -O2"].output = "other"
        self.expect(1, ("output", 0))
        self.results["plain"].output_varies = True
        self.expect(0)

    def test_a_report_that_fails(self) -> None:
        self.results["gcc -O2"] = Result(Status.PASSES, report_error="status -11")
        self.expect(1, ("report", 0))

    def test_other_count_at_another_level(self) -> None:
        self.plant("gcc -O2,clang -O2", 6, Line(2))
        self.expect(1, ("levels-count", 6))

    def test_other_outcomes_under_another_compiler(self) -> None:
        self.plant("clang", 4, Line(1, (0, 1)))
        self.plant("clang", 5, Line(1))
        self.expect(1, ("compilers-count", 4), ("compilers-outcomes", 5))

    def test_another_count_is_right_if_that_compilers_gcov_has_it(self) -> None:
        self.plant("clang", 6, Line(2))
        self.results["gcov of clang"] = Result(Status.PASSES, counts=Counts({at(6): Line(3)}))
        self.expect(1, ("compilers-count", 6))
        self.plant("gcov of clang", 6, Line(2))
        self.expect(0)

    def test_a_function_that_one_compiler_lacks(self) -> None:
        for counts in self.counts("clang"):
            del counts.functions["a.cpp"][0]
        self.expect(1, ("compilers-function", 1))

    def test_a_line_that_ran_is_shown_as_unrun(self) -> None:
        self.plant("gcc,clang", 6, Line(0))
        self.expect(1, ("unrun", 6))

    def test_a_jump_is_unrun_only_if_gcovs_other_lines_say_so(self) -> None:
        (self.subject.root / "a.cpp").write_text(PROGRAM.replace("print(1,", "return 1;").replace("2);", "}"))
        self.plant("gcc,clang", 6, Line(0))
        self.expect(0)
        self.plant("gcov", 4, Line(2))
        self.expect(1, ("unrun", 6))

    def test_a_dropped_statement_takes_its_excuse_from_its_second_line(self) -> None:
        self.plant("gcc,clang", 6, None)
        self.expect(1, ("unlisted", 6), ("unlisted", 7))

    def test_a_dropped_condition_is_not_the_rest_of_a_statement(self) -> None:
        self.plant("gcc,clang", 5, None)
        self.expect(1, ("unlisted", 5))

    def test_only_conditional_text_may_be_one_compilers_alone(self) -> None:
        self.plant("clang", 9, Line(1))
        self.expect(0)
        self.plant("clang", 6, None)
        self.expect(1, ("compilers-line", 6))

    def test_only_a_constexpr_function_may_be_called_less(self) -> None:
        for counts in self.counts("clang"):
            counts.functions["a.cpp"][0] = Function("twice", 1, 1, 0)
        self.plant("clang", 1, Line(0))
        self.expect(0)
        for counts in self.counts("clang"):
            counts.functions["a.cpp"][1] = Function("main", 2, 11, 2)
        self.expect(1, ("compilers-count", 2))

    def test_varying_runs_excuse_counts_in_that_function_and_no_lost_line(self) -> None:
        self.results["clang -O2"].varying = {at(2)}
        self.plant("clang -O2", 6, Line(5))
        self.expect(0)
        self.plant("clang -O2", 5, None)
        self.plant("clang -O2", 1, Line(5))
        self.expect(1, ("levels-line", 5), ("levels-count", 1))

    def test_unknown_code_fails_from_one_function_in_a_thousand(self) -> None:
        self.plant("gcc", 6, Line(0, unknown=True))
        for counts in self.counts("gcc") + self.counts("clang"):
            counts.functions["b.cpp"] = [Function("f", line, line, 0) for line in range(998)]
        self.assertIn("under gcc: 1 of 1,000 functions", self.expect(1))
        for counts in self.counts("gcc") + self.counts("clang"):
            counts.functions["b.cpp"].append(Function("f", 999, 999, 0))
        self.assertIn("under clang: 0 of 1,001 functions", self.expect(0))

    def test_the_list_excuses_what_it_names_and_never_a_crash(self) -> None:
        self.entries = [allowed.Entry(["c++/a.cpp"], ["*-count"], "why", ["a.cpp:main"]),
                        allowed.Entry(["*"], ["crash"], "why")]
        self.plant("clang", 6, Line(2))
        self.expect(0)
        self.plant("clang", 1, Line(2))
        self.results["gcc -O2"] = Result(Status.CRASHES_THE_COMPILER)
        self.expect(1, ("compilers-count", 1), ("crash", 0))

    def test_a_run_that_measures_nothing_does_not_pass(self) -> None:
        self.results = dict.fromkeys(self.results, Result(Status.DOES_NOT_COMPILE))
        self.expect(2)
