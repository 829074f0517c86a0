"""The tests of GCC, from Debian's gcc-N-source, built as their DejaGnu directives say."""

import fnmatch
import os
import platform
import re
import shlex
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from subject import CorpusError, Subject

FOLDERS = {
    "c": ["gcc.dg", "gcc.c-torture", "c-c++-common"],
    "c++": ["g++.dg", "g++.old-deja", "c-c++-common"],
    "coroutines": ["g++.dg/coroutines"],
    "fortran": ["gfortran.dg", "gfortran.fortran-torture"],
}
SUFFIXES = {
    "c": {".c"},
    "c++": {".C", ".c"},
    "coroutines": {".C"},
    "fortran": {".f", ".f90", ".f95", ".f03", ".f08", ".F", ".F90", ".F95", ".F03", ".F08"},
}
# Tests that need a driver of their own, that are not written in the language, or that bring other
# instrumentation. The coroutines are a source of their own.
LEFT_OUT = {
    "analyzer", "asan", "bprob", "builtins", "compat", "coroutines", "gcov", "guality", "hwasan", "lto", "modules",
    "pch", "plugin", "prof", "rtl", "sancov", "simulate-thread", "tree-prof", "tsan", "vmx", "vxworks",
}  # fmt: skip
# What the driver of a folder adds.
FOLDER_OPTIONS = {
    "gomp": "-fopenmp",
    "goacc": "-fopenacc",
    "goacc-gomp": "-fopenacc -fopenmp",
    "coarray": "-fcoarray=single",
    "tm": "-fgnu-tm",
    "gcc.c-torture": "-w",
    "ieee": "-fno-unsafe-math-optimizations -frounding-math -fsignaling-nans",
}
# The corpus chooses the level and the instrumentation, and reads no dumps.
DROPPED_OPTION = re.compile(r"-O.*|-fdump-.*|-fopt-info.*|-fprofile-.*|-ftest-coverage|--coverage")
ACTION_OPTIONS = {"preprocess": "-E", "link": "-o test -lm", "run": "-o test -lm"}
STANDARDS = [17, 20, 14, 11, 23, 98]
FALSE_TARGETS = {"ia32", "ilp32", "x32", "llp64", "int16", "be", "newlib", "short_enums", "avr_tiny", "vxworks_kernel"}

Words = list["str | Words"]


def unpack(work: Path) -> Path:
    root = work / "gcc"
    if not root.exists():
        archives = sorted(Path("/usr/src").glob("gcc-*/gcc-*.tar.xz"))
        if not archives:
            raise CorpusError("GCC's tests are missing: run scripts/install-packages corpus")
        members = sorted({f"*/gcc/testsuite/{path.split('/')[0]}" for paths in FOLDERS.values() for path in paths})
        partial = tempfile.mkdtemp(dir=work)
        subprocess.run(["tar", "-C", partial, "-xf", archives[0], "--strip-components=3", "--wildcards", *members],
                       check=True)
        os.rename(partial, root)
    return root


def names(source: str, work: Path) -> list[str]:
    root = unpack(work)
    found = []
    for top in FOLDERS[source]:
        for folder, children, files in os.walk(root / top):
            children[:] = set(children) - LEFT_OUT
            relative = os.path.relpath(folder, root)
            found += [f"{relative}/{file}" for file in files if os.path.splitext(file)[1] in SUFFIXES[source]]
    return sorted(found)


def directives(text: str) -> Iterator[Words]:
    """Each `{ dg-NAME ... }`, as nested lists of words."""
    for start in re.finditer(r"\{[ \t]+dg-.*", text):
        stack: list[Words] = []
        for word in re.findall(r'"(?:\\.|[^"\\])*"|[{}]|[^\s{}"]+', start[0]):
            if word == "{":
                stack.append([])
            elif word != "}":
                stack[-1].append(re.sub(r"\\(.)", r"\1", word[1:-1]) if word[0] == '"' else word)
            elif len(stack) > 1:
                inner = stack.pop()
                stack[-1].append(inner)
            else:
                yield stack[0]
                break


def holds(selector: str | Words, standard: int | None) -> bool:
    """Whether a target selector fits. A feature that is not known here is assumed: the plain build will tell."""
    if isinstance(selector, list):
        if "xfail" in selector:
            return holds(selector[: selector.index("xfail")], standard)
        words = [word for word in selector if word != "target"]
        if "||" in words:
            return holds(words[: words.index("||")], standard) or holds(words[words.index("||") + 1:], standard)
        if "&&" in words:
            return holds(words[: words.index("&&")], standard) and holds(words[words.index("&&") + 1:], standard)
        if words[:1] == ["!"]:
            return not holds(words[1:], standard)
        return not words or any(holds(word, standard) for word in words)
    if selector.count("-") >= 2:
        return fnmatch.fnmatch(f"{platform.machine()}-pc-linux-gnu", selector)
    if selector in ("c", "c++"):
        return (selector == "c") == (standard is None)
    if match := re.fullmatch(r"c\+\+(\d\d|2a)(_only|_down)?", selector):
        if standard is None:
            return False
        ours, theirs = (standard + 2) % 100, (int(match[1].replace("2a", "20")) + 2) % 100
        return {"_only": ours == theirs, "_down": ours <= theirs, None: ours >= theirs}[match[2]]
    return selector not in FALSE_TARGETS and not re.match(r"(arm|aarch64|powerpc|mips|s390|riscv)_", selector)


def subject(source: str, name: str, work: Path) -> Subject:
    root = unpack(work)
    found = list(directives((root / name).read_text(encoding="latin-1")))
    language = "c++" if source == "coroutines" else source

    standard = None
    if language == "c++":
        needs = [words[2:] for words in found if words[0] == "dg-do"]
        needs += [words[1:2] for words in found if words[0] == "dg-require-effective-target"]
        fitting = [year for year in STANDARDS if all(holds(need, year) for need in needs)]
        standard = 20 if source == "coroutines" else (fitting or STANDARDS)[0]

    action, should_fail = "run" if "/execute/" in name else "compile", False
    options: list[str] = []
    added: list[str] = []
    files = [name]
    for directive, *arguments in found:
        if not arguments or not isinstance(arguments[0], str) or not holds(arguments[1:], standard):
            continue
        if directive == "dg-do":
            action = arguments[0]
        elif directive == "dg-options":
            options = arguments[0].split()
        elif directive == "dg-additional-options":
            added += arguments[0].split()
        elif directive == "dg-additional-sources":
            files += [os.path.join(os.path.dirname(name), other) for other in arguments[0].split()]
        elif directive == "dg-shouldfail":
            should_fail = True

    words = [{"c": "cc", "c++": "cxx", "fortran": "fc"}[language]]
    if standard:
        words += [f"-std=gnu++{'2b' if standard == 23 else standard}", "-x", "c++"]
    words += [option for folder in name.split("/") for option in FOLDER_OPTIONS.get(folder, "").split()]
    words += [option for option in options + added if not DROPPED_OPTION.fullmatch(option)]
    paths = " ".join(f'"$SRC"/{shlex.quote(file)}' for file in files)
    build = f"{shlex.join(words)} {paths} {ACTION_OPTIONS.get(action, '-c')}"
    check = "" if action != "run" else "! ./test" if should_fail else "./test"
    return Subject(f"{source}/{name}", root, language, build, check, output_is_verdict=True,
                   always_centres_at_o2=source == "coroutines")
