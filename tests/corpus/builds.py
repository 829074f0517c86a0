"""Builds and runs a subject in one way, and remembers the result for as long as it must be the same."""

import contextlib
import enum
import functools
import hashlib
import os
import pickle
import re
import shlex
import shutil
import signal
import subprocess
import tempfile
import threading
from dataclasses import dataclass, field
from pathlib import Path

import counts
from counts import Counts, Place
from subject import CorpusError, Subject

CRASH = re.compile(r"internal compiler error|confused by earlier errors|PLEASE submit a bug report|"
                   r"frontend command failed|error in backend")
# For each process. The limit on elapsed time only ends what sleeps for ever.
PROGRAM_CPU_SECONDS = 20
PACKAGE_CPU_SECONDS = 600
ELAPSED_PER_CPU_SECOND = 15


class Status(enum.IntEnum):
    CRASHES_THE_COMPILER = 0
    DOES_NOT_COMPILE = 1
    FAILS = 2
    PASSES = 3


@dataclass(frozen=True)
class Build:
    """`keys` are the options of the launcher. Without them, and without `gcov`, the build is plain."""

    compiler: str
    level: str
    keys: tuple[str, ...] = ()
    gcov: bool = False

    def __str__(self) -> str:
        return " ".join([self.compiler, self.level, *self.keys, *["--coverage"] * self.gcov])

    @property
    def is_gcc(self) -> bool:
        return "clang" not in os.path.basename(self.compiler)

    def tool(self, name: str) -> str:
        """The compiler's sibling: for gcc-12 and gcov, gcov-12."""
        folder, base = os.path.split(self.compiler)
        return os.path.join(folder, re.sub("gcc|clang", name, base, count=1))


@dataclass
class Result:
    status: Status
    message: str = ""
    output: str = ""
    output_varies: bool = False
    counts: Counts | None = None
    report_error: str = ""
    varying: set[Place] = field(default_factory=set)


@functools.cache
def version(compiler: str) -> str:
    if not shutil.which(compiler):
        raise CorpusError(f"there is no compiler {compiler}")
    return subprocess.run([compiler, "--version"], capture_output=True, text=True, check=True).stdout


def shell(script: str, subject: Subject, folder: Path) -> tuple[bool, str, str]:
    """Whether it succeeded, the digest of its output, and the end of its errors and output."""
    seconds = PACKAGE_CPU_SECONDS if subject.is_package else PROGRAM_CPU_SECONDS
    environment = {"PATH": os.environ["PATH"], "LC_ALL": "C", "SRC": str(subject.root), "TMPDIR": str(folder),
                   "PROFPLUG_DIR": str(folder / "profplug-data")}
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(["bash", "-ec", f"ulimit -c 0 -t {seconds} -f 1000000\n{script}"], cwd=folder,
                                   env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=errors,
                                   process_group=0)
        try:
            process.wait(seconds * ELAPSED_PER_CPU_SECOND)
        except subprocess.TimeoutExpired:
            errors.write(b"error: it does not end\n")
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        output.seek(0)
        errors.seek(0)
        printed = output.read()
        said = (printed[-2000:] + errors.read()).decode(errors="replace")
    return process.wait() == 0, hashlib.sha256(printed).hexdigest(), said


def telling_line(said: str) -> str:
    lines = said.strip().splitlines() or [""]
    ranked = [line for line in lines if CRASH.search(line)] + [line for line in lines if "error" in line]
    return (ranked or lines[-1:])[0][:300]


class Builder:
    def __init__(self, prefix: Path, work: Path, keep: bool) -> None:
        self.prefix, self.work, self.keep = prefix, work, keep
        for name in ("results", "scratch"):
            (work / name).mkdir(parents=True, exist_ok=True)
        product = [path for name in ("bin", "lib") for path in sorted((prefix / name).rglob("*")) if path.is_file()]
        self.product = [(str(path), path.stat().st_mtime_ns) for path in product]
        self.empty_program = tempfile.TemporaryDirectory(dir=work / "scratch")
        self.empty_program_lock = threading.Lock()

    def result(self, subject: Subject, build: Build) -> Result:
        file = self.work / "results" / hashlib.sha256(f"{subject.name} {build}".encode()).hexdigest()
        inputs = repr((subject, version(build.compiler), self.product if build.keys else None))
        if file.exists() and not (self.keep and build.keys):
            stored_inputs, stored = pickle.loads(file.read_bytes())
            if stored_inputs == inputs and isinstance(stored, Result):
                return stored

        folder = Path(tempfile.mkdtemp(dir=self.work / "scratch"))
        try:
            result = self.build_and_run(subject, build, folder)
            (folder / "result").write_bytes(pickle.dumps((inputs, result)))
            (folder / "result").rename(file)
        finally:
            if self.keep:
                print(f"{subject.name}: {build} is kept in {folder}")
            else:
                shutil.rmtree(folder)
        return result

    def compilers(self, build: Build) -> str:
        """The functions cc, cxx and fc."""
        launcher = [str(self.prefix / "bin/profplug"), *build.keys] if build.keys else []
        flags = [build.level, *["--coverage"] * build.gcov]
        tools = {"cc": build.compiler, "cxx": build.tool("g++" if build.is_gcc else "clang++"),
                 "fc": build.tool("gfortran")}
        return "".join(f'{name}() {{ command {shlex.join([*launcher, tool, *flags])} "$@"; }}\n'
                       for name, tool in tools.items())

    def build_and_run(self, subject: Subject, build: Build, folder: Path) -> Result:
        script = self.compilers(build) + subject.build
        compiled, _, said = shell(script, subject, folder)
        if self.keep:
            (folder / "build.sh").write_text(f"SRC={shlex.quote(str(subject.root))}\n{script}\n")
            (folder / "build.log").write_text(said)
        if not compiled:
            status = Status.CRASHES_THE_COMPILER if CRASH.search(said) else Status.DOES_NOT_COMPILE
            return Result(status, telling_line(said))

        result = Result(Status.PASSES)
        if subject.check:
            passed, result.output, said = shell(subject.check, subject, folder)
            if self.keep:
                (folder / "check.log").write_text(said)
            if not passed:
                return Result(Status.FAILS, telling_line(said))
        if build.gcov:
            result.counts = self.gcov(subject, build, folder)
        elif build.keys:
            result.counts, result.report_error = self.report(subject, build, folder)
        if subject.check and not build.gcov:
            self.run_again(subject, build, folder, result)
        return result

    def run_again(self, subject: Subject, build: Build, folder: Path, result: Result) -> None:
        """Notes what differs between two runs of one build, and so says nothing about another build."""
        shutil.rmtree(folder / "profplug-data", ignore_errors=True)
        _, output, _ = shell(subject.check, subject, folder)
        result.output_varies = output != result.output
        if result.counts and (again := self.report(subject, build, folder)[0]):
            result.varying = {result.counts.owner(place) for place, line in result.counts.lines.items()
                              if again.lines.get(place) != line}

    def report(self, subject: Subject, build: Build, folder: Path) -> tuple[Counts | None, str]:
        if not any(folder.glob("*.o")) and not (folder / "profplug-data").exists() and not (folder / "test").exists():
            return None, ""  # as with -fsyntax-only
        data = [self.other_data(build.compiler), *folder.glob("profplug-data")]
        done = subprocess.run([self.prefix / "bin/profreport", "--json=-", "--ignore-markers", "--objects=.",
                               f"--root={subject.root}", *data], cwd=folder, capture_output=True, text=True,
                              errors="replace")
        if done.returncode == 0:
            return counts.from_profreport(done.stdout), ""
        # A file may hold no code. If it does hold some, the comparison with gcov misses its lines.
        if done.returncode == 2 and "nothing there was built with profplug" in done.stderr:
            return Counts(), ""
        return None, f"status {done.returncode}: {telling_line(done.stderr)}"

    def other_data(self, compiler: str) -> Path:
        """The run of an empty program. profreport needs some data before it lists objects that never ran."""
        folder = Path(self.empty_program.name)
        with self.empty_program_lock:
            if not (folder / "profplug-data").exists():
                (folder / "empty.c").write_text("int main(void) { return 0; }\n")
                script = self.compilers(Build(compiler, "-O0", ("--lines",))) + "cc empty.c && ./a.out"
                passed, _, said = shell(script, Subject("", folder, "c", ""), folder)
                if not passed:
                    raise CorpusError(f"an empty program cannot be measured: {said}")
        return folder / "profplug-data"

    @staticmethod
    def gcov(subject: Subject, build: Build, folder: Path) -> Counts | None:
        if build.is_gcc:
            command, read = [build.tool("gcov"), "--json-format"], counts.from_gcov
        else:
            tool = subprocess.check_output([build.compiler, "-print-prog-name=llvm-cov"], text=True).strip()
            command, read = [tool, "gcov"], counts.from_llvm_gcov
        done = subprocess.run([*command, "--stdout", *sorted(folder.rglob("*.gcno"))], cwd=folder,
                              capture_output=True, text=True, errors="replace")
        return read(done.stdout, subject.root, folder) if done.returncode == 0 else None
