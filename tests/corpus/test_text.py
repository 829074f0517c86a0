"""The rules that excuse a line must fit what they name, and no statement. DejaGnu's directives must be obeyed."""

import tempfile
import unittest
from pathlib import Path

import gcc_suite
from c_constants import constant_if_around, declares_constexpr
from c_text import CText
from fortran_text import FortranText


class Lines(unittest.TestCase):
    def test_c_lines_without_a_statement(self) -> None:
        for line in ["}", "});", "} else { // x = 1;", "case A::b: default:", "done: ;", "} catch (const E &e) {",
                     "struct A : B {", "A(const A &) = default;", "default: __builtin_unreachable();", "int a[n];"]:
            self.assertTrue(CText(line).not_coverable(1), line)

    def test_c_lines_with_a_statement(self) -> None:
        for line in ["break;", "return;", "} else f();", "case 1: x++;", "} while (n);", "catch (...) { f(); }",
                     "struct A a = f();", "struct A *f(void) {", "struct A { int n = f(); };", "struct A a{n};",
                     "std::string s;", "struct A a;", "a ? b :", "if (x) __builtin_unreachable();", "MACRO", "",
                     "int a[f()];", "int n = 1;"]:
            self.assertIsNone(CText(line).not_coverable(1), line)

    def test_what_continues_a_c_statement(self) -> None:
        for text in ["f(a,\nb);", "int a[] = {1,\n2};", "x = a\n+ b;", "f([] { g(); },\nb);", "if (f(a,\nb))"]:
            self.assertEqual((CText(text).continued, CText(text).starts), ({2: 1}, {1}), text)

    def test_what_starts_anew(self) -> None:
        for text in ["f();\ng();", "if (a)\ng();", "x = a\n&& b;", "x = a ? b\n: c;", "else\ng();", "f(a,\nb); g();",
                     "A::A() : a(1),\nb(2) {}", "f([] {\ng(); });", "f(a,\n[] {});", "case 1:\ng();",
                     "auto f() -> T {\ng(); }"]:
            self.assertIn(2, CText(text).starts, text)

    def test_what_a_constant_may_rule_out(self) -> None:
        text = CText("""void f(void) { const int k = 0; const int *p = 0; int n = 0;
                            if (k) { a(); } else
                                b();
                            if (p) c();
                            if (k < n) d();
                            { if (!k) return;
                              e(); }
                            g();
                            if (n::yes<T>(sizeof(n))) h();
                            if (yes(n)) h();
                            if (other()) h(); }
                        constexpr bool yes(int); bool other();""")
        found = [constant_if_around(text, line, lambda name: declares_constexpr(text, name)) for line in range(1, 12)]
        self.assertEqual(found, [None, 2, 2, None, None, 6, 6, None, 9, None, None])

    def test_fortran_lines_without_a_statement(self) -> None:
        for line in ["end do outer", "END", "10 continue", "else", "case (1:2)", "integer :: n(3)", "module m"]:
            self.assertTrue(FortranText(line, False).not_coverable(1), line)

    def test_fortran_lines_with_a_statement(self) -> None:
        for line in ["ending = 1", "endfile 10", "else if (a) then", "real_part = 1", "integer function f(x)",
                     "case (1); n = 2", "module subroutine s", "module procedure p", "return", "user(1) = 2"]:
            self.assertIsNone(FortranText(line, False).not_coverable(1), line)

    def test_what_continues_a_fortran_statement(self) -> None:
        self.assertEqual(FortranText("x = 1 + & ! why\n\n  2\ny = 3", False).continued, {3: 1})
        self.assertEqual(FortranText("      x = 1 +\nc why\n     * 2\n      y = 3", True).continued, {3: 1})


class Directives(unittest.TestCase):
    def commands(self, text: str) -> tuple[str, str]:
        with tempfile.TemporaryDirectory() as work:
            (Path(work) / "gcc").mkdir()
            (Path(work) / "gcc/a.C").write_text(text)
            subject = gcc_suite.subject("c++", "a.C", Path(work))
        return subject.build, subject.check

    def test_a_test_is_only_compiled_by_default(self) -> None:
        self.assertEqual(self.commands(""), ('cxx -std=gnu++17 -x c++ "$SRC"/a.C -c', ""))

    def test_targets_choose_the_standard_and_the_options(self) -> None:
        text = """// { dg-do run { target { c++11 && { ! c++17 } } } }
                  // { dg-options "-O3 -fwrapv -fdump-tree-all" }
                  // { dg-additional-options "-march=i686" { target ia32 } }
                  // { dg-additional-options "-DA" { target sparc-*-* *-*-linux* } }"""
        self.assertEqual(self.commands(text), ('cxx -std=gnu++14 -x c++ -fwrapv -DA "$SRC"/a.C -o test -lm', "./test"))
