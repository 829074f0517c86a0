"""Finds the `if` statements of a C or C++ file that test only constants, and the lines that they may rule out.

gcov lists no code that GCC's parser can rule out, but it does list what a `constexpr` function rules out,
or a `const` variable in C.
"""

import re
from collections.abc import Callable

from c_text import CText

OPENING, CLOSING = ("(", "[", "{"), (")", "]", "}")
KNOWN_CONSTANT = re.compile(r"sizeof \( [^()]* \)|\w+ < [^()]*? > :: value|\( void \* \)|\b\w+_VERSION\b")
JUMPS = {"return", "goto", "break", "continue"}


def after(words: list[str], index: int, depth: int = 0) -> int:
    """The index after the brackets that open at `index`, or after those `depth` levels around it."""
    for index in range(index, len(words)):
        depth += (words[index] in OPENING) - (words[index] in CLOSING)
        if depth == 0:
            break
    return index + 1


def after_statement(words: list[str], index: int) -> int:
    if words[index:index + 1] == ["{"]:
        return after(words, index)
    if words[index:index + 2] in (["if", "("], ["for", "("], ["while", "("], ["switch", "("]):
        end = after_statement(words, after(words, index + 1))
        return after_statement(words, end + 1) if words[index] == "if" and words[end:end + 1] == ["else"] else end
    while index < len(words) and words[index] != ";":
        index = after(words, index)
    return index + 1


def declares_constexpr(text: CText, function: str) -> bool:
    """Also through a macro with CONSTEXPR in its name."""
    return bool(re.search(rf"(?i:constexpr)\w* [^;{{}}()]*\b{function} \(", " ".join(text.tokens.values())))


def is_constant(condition: str, code: str, is_constexpr: Callable[[str], bool]) -> bool:
    """`code` is the tokens before the condition. A variable is judged by its last initialiser there."""
    condition = KNOWN_CONSTANT.sub("1", condition)
    condition = re.sub(r"\w+ :: |< [\w ,]* > (?=\()", "", condition)
    if re.search(r"[*\[.]|->", condition):
        return False
    for name, call in re.findall(r"\b([A-Za-z_]\w*)( \()?", condition):
        declarations = re.findall(rf"[;{{}}] ([\w *]+) {name} = ", code) or [""]
        if not (is_constexpr(name) if call else re.fullmatch(r"(.* )?const(expr)?( \w+)*", declarations[-1])):
            return False
    return True


def constant_if_around(text: CText, line: int, is_constexpr: Callable[[str], bool]) -> int | None:
    """The line of a constant `if` that holds the line, or that may jump over it."""
    words = [word for word, _ in text.stream]
    for index in reversed(range(len(words) - 1)):
        start = text.stream[index][1]
        if start > line or words[index:index + 2] != ["if", "("]:
            continue
        end = after_statement(words, index)
        if JUMPS & set(words[index:end]):
            end = after(words, end, depth=1)
        reaches = text.stream[min(end, len(words)) - 1][1] >= line
        condition = " ".join(words[index + 2:after(words, index + 1) - 1])
        if reaches and is_constant(condition, " ".join([";", *words[:index]]), is_constexpr):
            return start
    return None
