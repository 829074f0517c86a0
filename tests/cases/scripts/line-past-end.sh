#!/bin/bash
# A #line that points past the end of a real file must not break a report or put lines in it that it does not have.
# Exits 0 when the product, taken from PATH, is right.
set -u
top=$(mktemp -d); trap 'rm -rf "$top"' EXIT; cd "$top"; bad=0
want() { [ "$2" = "$3" ] || { echo "$1: got [$2], want [$3]"; bad=1; }; }
printf 'rule one\nrule two\n' >short.l
printf 'int f(int n)\n{\n#line 2 "short.l"\n    n++;\n    n++;\n    n++;\n    return n;\n}\nint main(void) { return f(-3); }\n' >gen.c
for cc in gcc "$CLANG"; do for o in -O0 -O2; do
  profplug --lines $cc $o gen.c -o a && ./a
  profreport --html --xml --cobertura --sonar --lcov --annotate >log 2>&1; want "$cc $o status" $? 0
  want "$cc $o lines listed past the end of short.l" "$(awk -F'[:,]' '/^SF/{f=$2} /^DA/&&f=="short.l"&&$2>2{n++} END{print n+0}' coverage.info)" 0
  rm -rf profplug-data
done; done
exit $bad
