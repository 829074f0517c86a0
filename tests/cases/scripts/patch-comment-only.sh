#!/bin/bash
# A patch that changes only comments or indentation touches no code, so it passes.
# Exits 0 when the product, taken from PATH, is right.
set -u
top=$(mktemp -d); trap 'rm -rf "$top"' EXIT; cd "$top"; bad=0
want() { [ "$2" = "$3" ] || { echo "$1: got [$2], want [$3]"; bad=1; }; }
for cc in gcc "$CLANG"; do for o in -O0 -O2; do
  mkdir "$top/$cc$o"; cd "$top/$cc$o"; git init -q .
  cat >a.c <<'C'
int main(int argc, char **argv)
{
    if (argc > 5)
        return 2; /* too mny */
    return 0;
}
C
  printf '/* Windows only */\nint port(void) { return 1; }\n' >win.c
  git add .; git -c user.name=t -c user.email=t@example.invalid commit -qm one
  try() { profplug --lines $cc $o a.c -o a && ./a; profreport --since=HEAD --fail-under-patch=100 >log 2>&1; want "$cc $o $1" $? 0; git checkout -q .; }
  sed -i '1i /* a remark */' a.c; try "new comment line"
  sed -i 's/mny/many/' a.c; try "typo fixed in a trailing comment of an unrun line"
  sed -i 's/^ */\t/' a.c; try "indentation"
  sed -i '1i /* Copyright 2026 */' win.c; try "comment added to a file that this platform does not build"
done; done
exit $bad
