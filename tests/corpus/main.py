"""Tries profplug on code that it was not written for. docs/testing.md says what is checked."""

import argparse
import fnmatch
import hashlib
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import allowed
import builds
import csmith
import debian
import gcc_suite
from compare import Sources
from judge import Judge, Verdict
from subject import CorpusError, Subject
from summary import Summary

HERE = Path(__file__).resolve().parent


class Source(NamedTuple):
    names: Callable[[str, Path], list[str]]
    subject: Callable[[str, str, Path], Subject]
    sample: int | None


SOURCES = {
    "c": Source(gcc_suite.names, gcc_suite.subject, 400),
    "c++": Source(gcc_suite.names, gcc_suite.subject, 500),
    "coroutines": Source(gcc_suite.names, gcc_suite.subject, None),
    "fortran": Source(gcc_suite.names, gcc_suite.subject, 300),
    "csmith": Source(csmith.names, csmith.subject, 20),
    "packages": Source(debian.names, debian.subject, None),
}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/test-corpus", description=__doc__)
    add = parser.add_argument
    add("choices", nargs="*", metavar="SOURCE[/GLOB]", default=list(SOURCES),
        help=f"what to try, such as csmith/7 or 'packages/*/pugixml'; the sources are {', '.join(SOURCES)}")
    add("--sample", type=int, metavar="N", help="try so many subjects of each choice")
    add("--seed", type=int, default=1, help="which sample (default: 1)")
    add("--all", action="store_true", help="try every subject, and both levels of every compiler")
    add("--compilers", default="gcc,clang", metavar="LIST", help="C compilers, with commas (default: gcc,clang)")
    add("--build", type=Path, default=HERE.parents[1] / "build", metavar="FOLDER",
        help="a build or installation of profplug (default: build)")
    add("--work", type=Path, default=HERE.parents[1] / "build-corpus", metavar="FOLDER",
        help="for downloads and results (default: build-corpus)")
    add("--jobs", type=int, default=os.environ.get("JOBS", os.cpu_count()), metavar="N")
    add("--explained", action="store_true", help="print the explained differences too")
    add("--keep", action="store_true", help="build again, and keep each build's folder, commands and log")
    add("--list", action="store_true", help="only print the names of the subjects")
    options = parser.parse_args()
    if options.jobs < 1 or (options.sample is not None and options.sample < 1):
        parser.error("--jobs and --sample take a number above 0")
    return options


def choose(choice: str, options: argparse.Namespace, work: Path) -> list[str]:
    """A larger sample holds the smaller one of the same seed."""
    source, _, glob = choice.partition("/")
    if source not in SOURCES:
        raise CorpusError(f"there is no source '{source}'; there are {', '.join(SOURCES)}")
    names = [f"{source}/{name}" for name in fnmatch.filter(SOURCES[source].names(source, work), glob or "*")]
    if not names:
        raise CorpusError(f"nothing matches '{choice}'")
    names.sort(key=lambda name: hashlib.sha256(f"{options.seed} {name}".encode()).digest())
    return sorted(names[:options.sample or (None if options.all or glob else SOURCES[source].sample)])


def run(options: argparse.Namespace) -> int:
    work, prefix = options.work.resolve(), options.build.resolve()
    work.mkdir(parents=True, exist_ok=True)
    names = list(dict.fromkeys(name for choice in options.choices for name in choose(choice, options, work)))
    if options.list:
        print("\n".join(names))
        return 0
    if not (prefix / "bin/profplug").exists():
        raise CorpusError(f"{prefix} holds no build. Run scripts/test first, or give --build.")
    compilers = options.compilers.split(",")
    for compiler in compilers:
        print(builds.version(compiler).splitlines()[0])
    builder = builds.Builder(prefix, work, options.keep)
    judge = Judge(builder.result, compilers, allowed.load(HERE / "allowed.toml"), options.all)

    def examine(name: str) -> tuple[Subject, Verdict, Sources] | CorpusError:
        source, _, rest = name.partition("/")
        try:
            subject = SOURCES[source].subject(source, rest, work)
            sources = Sources(subject)
            return subject, judge.verdict(subject, sources), sources
        except CorpusError as error:
            return error

    summary = Summary(options.explained)
    with builder.empty_program, ThreadPoolExecutor(options.jobs) as pool:
        for name, outcome in zip(names, pool.map(examine, names)):
            if isinstance(outcome, CorpusError):
                summary.add_error(name, outcome)
            else:
                subject, verdict, sources = outcome
                summary.add(name, bool(subject.check), verdict, sources)
            sys.stdout.flush()
    status = summary.finish()
    print(f"CPU time: {sum(os.times()[:4]):.0f} s")
    return status


if __name__ == "__main__":
    try:
        sys.exit(run(parse_options()))
    except CorpusError as failure:
        print(f"scripts/test-corpus: {failure}", file=sys.stderr)
        sys.exit(2)
