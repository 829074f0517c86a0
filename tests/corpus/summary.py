"""Prints each verdict, adds them up, and decides the exit status."""

from collections import Counter, defaultdict

from builds import Status
from compare import Sources
from judge import Verdict

# Unknown code must be in fewer than one function in so many.
UNKNOWN_LIMIT = 1000
COLUMNS = ["subjects", "compiled", "ran", "lines", "crashes", "unexplained", "subjects with one"]


class Summary:
    def __init__(self, show_explained: bool) -> None:
        self.show_explained = show_explained
        self.rows: dict[str, Counter[str]] = defaultdict(Counter)
        self.reasons: Counter[str] = Counter()
        self.kinds: Counter[str] = Counter()
        self.functions: Counter[str] = Counter()
        self.unknown: Counter[str] = Counter()
        self.errors = 0

    def add(self, name: str, is_run: bool, verdict: Verdict, sources: Sources) -> None:
        for each in verdict.differences:
            if not each.reason or self.show_explained:
                where = f" {each.place.path}:{each.place.line}:" if each.place else ""
                text = f"\n    | {sources.line(each.place)[:160]}" if each.place else ""
                print(f"{name}: {each.kind}:{where} {each.detail}{f' ({each.reason})' if each.reason else ''}{text}")
        for compiler, places in verdict.unknown.items():
            self.unknown[compiler] += len(places)
            self.functions[compiler] += len(verdict.functions[compiler])
            for place in sorted(places):
                print(f"{name}: unknown: {place.path}:{place.line}: {compiler} has unknown code in this function")

        unexplained = [each.kind for each in verdict.differences if not each.reason]
        self.kinds.update(unexplained)
        self.reasons.update(each.reason.split(":")[0] for each in verdict.differences if each.reason)
        figures = [1, verdict.status >= Status.FAILS, is_run and verdict.status == Status.PASSES, verdict.lines,
                   "crash" in unexplained, len(unexplained), bool(unexplained)]
        self.rows[name.split("/")[0]].update(dict(zip(COLUMNS, map(int, figures))))

    def add_error(self, name: str, error: Exception) -> None:
        print(f"{name}: error: {error}")
        self.errors += 1

    def finish(self) -> int:
        print(f"\n{'':12}" + "".join(f"{column:>{len(column) + 4}}" for column in COLUMNS))
        for source, row in self.rows.items():
            print(f"{source:12}" + "".join(f"{row[column]:>{len(column) + 4},}" for column in COLUMNS))
        for title, counter in (("Explained", self.reasons), ("Unexplained", self.kinds)):
            print(f"{title}: {'; '.join(f'{key} {count:,}' for key, count in counter.most_common()) or 'none'}")
        too_much = False
        for compiler, total in self.functions.items():
            unknown = self.unknown[compiler]
            too_much |= unknown > 0 and unknown * UNKNOWN_LIMIT >= total
            print(f"Unknown code under {compiler}: {unknown:,} of {total:,} functions, "
                  f"{unknown * 1000 / max(total, 1):.2f} in 1,000")
        if self.kinds or too_much:
            return 1
        if not any(row["lines"] for row in self.rows.values()):
            print("No line was measured.")
            return 2
        return 2 if self.errors else 0
