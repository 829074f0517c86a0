"""Compares the profiles that programs.bash left in the working folder with perf's of the plain build.

Overlap is the sum, over functions, of the lesser of two shares of self time. Prints percentages: the overlap of
profplug, of gprof and of a second run of perf, and the cost of measuring over the rest of profplug's time.
With --explain, it lists the functions on which profplug differs most.
"""

import json
import os
import re
import subprocess
import sys
from collections import Counter, defaultdict

Profile = dict[str, float]

with open("report.json", encoding="utf-8") as file:
    REPORT = json.load(file)
IS_CXX = any("::" in centre["name"] for centre in REPORT["centres"])


def output_of(*command: str, given: str = "") -> str:
    return subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout


def shares(profile: Profile) -> Profile:
    total = sum(profile.values())
    return defaultdict(float, {name: 100 * time / total for name, time in profile.items()})


def overlap(one: Profile, other: Profile) -> float:
    theirs = shares(other)
    return sum(min(share, theirs[name]) for name, share in shares(one).items())


def function(name: str, path: str) -> str:
    """What the debug information and the report can both say: a name without its scope, and in C++ its file."""
    bare = re.sub(r"(?<=\w)<.*", "", name).split("::")[-1].replace("{lambda}", "operator()")
    bare = re.sub(r"^operator (?!new|delete).*", "operator {conversion}", bare)
    return f"{os.path.basename(path)}:{bare}" if IS_CXX else bare


def samples_in(recording: str) -> Counter[tuple[str, str]]:
    """By address and symbol, less those in libraries."""
    lines = output_of("perf", "script", "-i", recording, "-F", "ip,sym,dso", "--no-demangle").splitlines()
    return Counter((words[0], words[1]) for words in map(str.split, lines) if words[-1].endswith("/plain)"))


def by_source_function(samples: Counter[tuple[str, str]]) -> Profile:
    """Each sample goes to the innermost inlined function that is not in a system header."""
    places = output_of("llvm-symbolizer-14", "--obj=plain", "--functions=short", "--output-style=JSON",
                       given="".join(f"0x{address}\n" for address, _ in samples))
    profile: Profile = defaultdict(float)
    for count, place in zip(samples.values(), places.splitlines()):
        for frame in json.loads(place)["Symbol"]:
            path = os.path.normpath(frame["StartFileName"] or frame["FileName"])
            if path != "." and not path.startswith(("/usr/include/", "/usr/lib/")):
                profile[function(frame["FunctionName"], path)] += count
                break
    return profile


def by_symbol(samples: Counter[tuple[str, str]]) -> Profile:
    profile: Profile = defaultdict(float)
    for (_, symbol), count in samples.items():
        profile[symbol] += count
    return profile


def from_gprof() -> Profile:
    rows = map(str.split, output_of("gprof", "-b", "-p", "--no-demangle", "pg").splitlines())
    return {row[-1]: float(row[2]) for row in rows if row and re.fullmatch(r"[\d.]+", row[0])}


def from_profplug() -> tuple[Profile, float]:
    names = [function(centre["name"], centre["file"]) for centre in REPORT["centres"]]
    profile: Profile = defaultdict(float)
    for name, centre in zip(names, REPORT["centres"]):
        profile[name] += centre["self"]["seconds"]
    for library in REPORT["library_times"]:
        profile[names[library["centre"]]] -= library["seconds"]
    return profile, 100 * REPORT["measuring"]["seconds"] / REPORT["total"]["seconds"]


def main() -> None:
    first = samples_in("first.perf")
    reference = by_source_function(first)
    ours, measuring = from_profplug()
    print(overlap(ours, reference), overlap(from_gprof(), by_symbol(first)),
          overlap(by_source_function(samples_in("second.perf")), reference), measuring)
    if "--explain" in sys.argv:
        ours, reference = shares(ours), shares(reference)
        for name in sorted({*ours, *reference}, key=lambda name: -abs(ours[name] - reference[name]))[:12]:
            print(f"{ours[name]:5.1f} against {reference[name]:5.1f}  {name}")


main()
