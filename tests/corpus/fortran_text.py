"""What the text of a Fortran file says about its lines."""

import re

TYPE = r"(integer|real|doubleprecision|complex|doublecomplex|logical|character|type\(|class\()"
NAME = r"[a-z]\w*"
# For a whole statement in lower case, without its label and spaces
NOT_COVERABLE = {
    "end of a construct": r"end((do|if|select|where|forall|block|associate|critical|type|function|subroutine|program|"
                          rf"module|submodule|procedure)({NAME})?)?|contains",
    "label, else or case": rf"continue|else({NAME})?|((case|rank|typeis|classis)\(.*\)|(case|class|rank)default)"
                           rf"({NAME})?",
    "start of a block": rf"({NAME}:)?block",
    "implicit member": rf"(module(?!subroutine|procedure)|use|type){NAME}|use[,:].*|use{NAME},.*|type(,.*)?::{NAME}",
    "declaration": rf"(?!.*function{NAME}\(){TYPE}([^=]*|.*::.*)",
}


class FortranText:
    """`continued` and `starts` are as in CText."""

    def __init__(self, text: str, fixed_form: bool) -> None:
        self.lines = text.split("\n")
        self.continued: dict[int, int] = {}
        self.starts: set[int] = set()
        self.parallel_directives = {number for number, line in enumerate(self.lines, 1)
                                    if re.match(r"(\s*!|[c*])\$(omp|acc)", line, re.IGNORECASE)}
        self.statements: dict[int, str] = {}
        start, goes_on = 0, False
        for number, line in enumerate(self.lines, 1):
            if line.startswith(("#", "c", "C", "*") if fixed_form else "#"):
                continue
            if fixed_form:
                goes_on = bool(re.match(r" {5}[^ 0]", line))
                line = line[6:72] if goes_on else line[:72]
            code = re.sub(r"""(')[^']*'|(")[^"]*"|!.*|\s""", r"\1\2", line.lower())
            if not code:
                continue
            if not goes_on or ";" in code.rstrip(";"):
                self.starts.add(number)
            if goes_on and start:
                self.continued[number] = start
                self.statements[start] += code.strip("&")
            else:
                start = number
                self.statements[start] = code.lstrip("0123456789").strip("&")
            goes_on = code.endswith("&")

    def not_coverable(self, line: int) -> str | None:
        statement = self.statements.get(self.continued.get(line, line), "").rstrip(";")
        if ";" in statement:
            return None
        return next((reason for reason, form in NOT_COVERABLE.items() if re.fullmatch(form, statement)), None)
