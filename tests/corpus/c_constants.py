"""Finds the `if` statements of a C or C++ file that test only constants, and the lines that they may rule out.

gcov lists no code that GCC's parser can rule out, but it does list what a `const` variable rules out in C.
"""

import re

from c_text import CText

OPENING, CLOSING = ("(", "[", "{"), (")", "]", "}")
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


def is_constant(condition: list[str], code: str) -> bool:
    """`code` is the tokens before the condition. The last initialiser of each name must be that of a constant."""
    if re.search(r"(?<!void )\*|\[|->|\w \(", " ".join(condition)):
        return False
    for word in condition:
        if re.match(r"[A-Za-z_]", word) and word != "void":
            declarations = re.findall(rf"[;{{}}] ([\w *]+) {word} = ", code)
            if not declarations or not re.fullmatch(r"(.* )?const( \w+)*", declarations[-1]):
                return False
    return True


def constant_if_around(text: CText, line: int) -> int | None:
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
        if reaches and is_constant(words[index + 2:after(words, index + 1) - 1], "; " + " ".join(words[:index])):
            return start
    return None
