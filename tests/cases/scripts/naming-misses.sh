#!/bin/bash
# A miss is named in words that the reader finds in the source, and a list in a pipe is whole.
# Exits 0 when the product, taken from PATH, is right.
set -u
top=$(mktemp -d); trap 'rm -rf "$top"' EXIT; cd "$top"; bad=0
want() { [ "$2" = "$3" ] || { echo "$1: got [$2], want [$3]"; bad=1; }; }
cat >ops.c <<'C'
#define OPS(X) X(ADD) X(SUB) X(MUL)
#define ENUM(op) op,
#define CASE(op) case op: return #op;
#define SAME(a, b) ((a) == (b))
#define IS_SMALL(v) SAME(v, 1)
enum { OPS(ENUM) };
const char *name(int k)
{
    switch (k) {
        OPS(CASE)
    }
    return 0;
}
int main(int first, char **v)
{
    int second = first;
    return IS_SMALL(first) && IS_SMALL(second) ? !name(SUB) : 1;
}
C
for cc in gcc "$CLANG"; do
  profplug --lines $cc ops.c -o a && ./a; profreport --misses >log; rm -rf profplug-data
  want "$cc: cases" "$(grep -o 'case [A-Za-z]*' log | sort | tr '\n' ' ')" "case ADD case MUL "
  want "$cc: conditions" "$(grep ':17:' log | grep -oE 'first|second' | sort -u | tr '\n' ' ')" "first second "
done
{ echo 'int s; int main(int c, char **v) {'; for i in $(seq 30); do printf 'if (c > 9)\n  s++;\n'; done; echo 'return 0; }'; } >many.c
profplug --lines gcc many.c -o a && ./a; want "--files lists the last unrun line" "$(profreport --files | grep -c ', 61')" 1
exit $bad
