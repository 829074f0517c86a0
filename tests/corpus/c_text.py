"""What the text of a C or C++ file says about its lines. It owes nothing to the plugin, which it is used to judge."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

TOKEN = re.compile(r"""
    (?P<directive>^[ \t]*\#(?:\\\n|/\*.*?\*/|[^\n])*)
  | (?P<comment>/\*.*?\*/|//[^\n]*)
  | (?P<literal>R"(?P<mark>\w*)\(.*?\)(?P=mark)"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')
  | \d[\w.']* | \w+ | && | \|\| | :: | -> | \S
""", re.VERBOSE | re.DOTALL | re.MULTILINE)
CONTROL = {"if", "while", "for", "switch", "catch", "constexpr"}
LABEL = r"(case (?:[^:;?]|::)+|\w+) :(?!:)"
# For a line's tokens, with a space after each
NOT_COVERABLE = {
    "braces": r"([{}();,\]] )+",
    "label, else, do or try": rf"([{{}};] |else |do |try |{LABEL} )+",
    "landing pad": r"([{}] |try )*catch \( [^(){};]* \) ([{};] )*",
    "implicit member": r"(template < .* > )?(typedef )?(struct|class|union) (\w+ )?(< .* > )?(final )?"
                       r"(: [^(){}=;]*)?(\{ [^(){}=]*(\} (\w+ )?; )?)?",
    "defaulted member": r"[^{}]* = default ; ",
    "constant condition": r"([{}] |else )*((while|if) \( (0|1|(?i:true|false)) \)|for \( ; ; \)) ([{};] )*",
    "initialiser at compile time": r"(static |inline )*constexpr (?!.*(operator|= \[))[^(){};=]* [={] [^;]*(; )?",
    "declaration": r"((unsigned|signed|char|short|int|long|float|double) )+(\* )*\w+ (\[ \w+ \] )*; ",
    "unreachable": rf"({LABEL} |else )*__builtin_unreachable \( \) ; (\}} )*",
}


@dataclass
class Statement:
    line: int
    words: list[str] = field(default_factory=list)
    brackets: list[str] = field(default_factory=list)

    def opens_block(self) -> bool:
        """Whether a `{` now would hold statements or declarations, and not the values of an initialiser."""
        if not self.words or self.words[-1] in (")", "]", "try", "mutable", "noexcept", "const", "override"):
            return True
        if self.words[-1] in ("=", ",", "(", "{", "return"):
            return False
        return bool({"struct", "class", "union", "namespace", "extern", "->", ")"} & set(self.words))

    def awaits_operand(self, token: str) -> bool:
        """Whether `token` starts a leaf condition, an arm of `?:`, a member's initialiser or a lambda."""
        last = next((word for word in reversed(self.words) if word != "("), "")
        if token in ("(", ">"):
            return False
        if last == "," and not self.brackets and ":" in self.words:
            return True
        if token == "[":
            return self.words[-1] in ("(", ",", "=", "return")
        return last in ("&&", "||", "?") or (last == ":" and "for" not in self.words)


class CText:
    """`continued` maps a line that begins inside a statement to the first line of that statement. `starts` has the
    lines on which something starts that is counted by itself."""

    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.tokens: dict[int, str] = defaultdict(str)
        self.continued: dict[int, int] = {}
        self.starts: set[int] = set()
        self.parallel_directives: set[int] = set()
        self.arms: list[range] = []
        self.stream: list[tuple[str, int]] = []
        self.statement: Statement | None = None
        self.outer: list[Statement | None] = []
        open_arms: list[int] = []
        line, position = 1, 0
        for match in TOKEN.finditer(text):
            line += text.count("\n", position, match.start())
            position = match.start()
            if directive := re.match(r"\s*#\s*(if|el|endif)", match["directive"] or ""):
                if directive[1] != "if" and open_arms:
                    self.arms.append(range(open_arms.pop(), line))
                if directive[1] != "endif":
                    open_arms.append(line)
            elif re.match(r"\s*#\s*pragma\s+(omp|acc)\b", match["directive"] or ""):
                self.parallel_directives.update(range(line, line + match[0].count("\n") + 1))
            elif not match["directive"] and not match["comment"]:
                self.read('""' if match["literal"] else match[0], line)

    def read(self, token: str, line: int) -> None:
        if self.statement and line not in self.tokens:
            self.continued[line] = self.statement.line
        self.tokens[line] += token + " "
        self.stream.append((token, line))
        statement = self.statement = self.statement or Statement(line)
        starts_statement = not statement.words and token not in ("{", "}", ";")
        if starts_statement or (statement.words and statement.awaits_operand(token)):
            self.starts.add(line)

        if token == "{" and statement.opens_block():
            in_expression = statement.brackets or {"=", "return"} & set(statement.words) or "[" in statement.words[:1]
            self.outer.append(statement if in_expression and "operator" not in statement.words else None)
            self.statement = None
        elif token in ("(", "[", "{"):
            statement.brackets.append("control" if CONTROL & set(statement.words[-1:]) else token)
        elif token in (")", "]", "}") and statement.brackets:
            if statement.brackets.pop() == "control":
                self.statement = None
        elif token == "}":
            self.statement = self.outer.pop() if self.outer else None
            if self.statement and self.tokens[line] == "} ":
                self.continued[line] = self.statement.line
        elif token in ("else", "do") or (token == ";" and "control" not in statement.brackets):
            self.statement = None
        elif token == ":" and re.fullmatch(LABEL, " ".join([*statement.words, token])):
            self.statement = None
        statement.words.append(token)

    def not_coverable(self, line: int) -> str | None:
        tokens = self.tokens.get(line, "")
        if not tokens.endswith(("; ", "} ", "{ ")):
            tokens += "".join(self.tokens[each] for each in range(line + 1, line + 3)
                              if self.continued.get(each) == line and self.tokens[each] == "= default ; ")
        return next((reason for reason, form in NOT_COVERABLE.items() if re.fullmatch(form, tokens)), None)

    def conditional_arm(self, line: int) -> range | None:
        """The innermost lines between `#if`, `#else` or `#endif` that hold the line."""
        return next((arm for arm in self.arms if line in arm), None)

    def declaration(self, line: int) -> str:
        """The tokens of the function whose name is on the line, up to that line's end."""
        return "".join(self.tokens.get(each, "") for each in range(self.continued.get(line, line), line + 1))
