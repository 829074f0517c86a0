#!/bin/bash
# Assertion macros of a vendored test framework, found by -I and excluded from measuring, add no branches to the tests that use them.
# Exits 0 when the product, taken from PATH, is right.
set -u
top=$(mktemp -d); trap 'rm -rf "$top"' EXIT; cd "$top"; bad=0
want() { [ "$2" = "$3" ] || { echo "$1: got [$2], want [$3]"; bad=1; }; }
mkdir vendor; cat >vendor/check.h <<'C'
#include <stdlib.h>
#define CHECK(c) do { if (!(c)) abort(); } while (0)
C
printf '#include "check.h"\nint main(int n, char **v)\n{\n    CHECK(n == 1);\n    CHECK(v[0]);\n    return 0;\n}\n' >t.c
for cc in gcc "$CLANG"; do for o in -O0 -O2; do
  profplug --lines $cc $o -isystem vendor t.c -o a && ./a
  want "$cc $o -isystem: outcomes" "$(profreport --lcov=- | grep -c '^BRDA')" 0; rm -rf profplug-data
  profplug --lines --exclude='*/vendor/*' $cc $o -Ivendor t.c -o a && ./a
  want "$cc $o -I with exclude: outcomes" "$(profreport --exclude=vendor --lcov=- | grep -c '^BRDA')" 0; rm -rf profplug-data
done; done
exit $bad
