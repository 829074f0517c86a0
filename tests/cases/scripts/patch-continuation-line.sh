#!/bin/bash
# A patch that edits only the second line of a statement that never ran must fail the patch gate.
# Exits 0 when the product, taken from PATH, is right.
set -u
top=$(mktemp -d); trap 'rm -rf "$top"' EXIT; cd "$top"; bad=0
want() { [ "$2" = "$3" ] || { echo "$1: got [$2], want [$3]"; bad=1; }; }
for cc in gcc "$CLANG"; do for o in -O0 -O2; do
  mkdir "$top/$cc$o"; cd "$top/$cc$o"; git init -q .
  cat >a.c <<'C'
static int charge(int cents, int times) { return cents * times; }
int main(int argc, char **argv)
{
    if (argc > 5)
        return charge(100,
                      1);
    return charge(0, 0);
}
C
  git add a.c; git -c user.name=t -c user.email=t@example.invalid commit -qm one
  sed -i '6s/1)/1000)/' a.c
  profplug --lines $cc $o a.c -o a && ./a
  profreport --since=HEAD --fail-under-patch=100 >log 2>&1
  want "$cc $o gate status" $? 1
done; done
exit $bad
