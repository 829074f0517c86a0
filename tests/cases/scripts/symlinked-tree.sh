#!/bin/bash
# A tree reached through links: a linked root, a linked source folder whose target is elsewhere, and .. after a link.
# Exits 0 when the product, taken from PATH, is right.
set -u
top=$(mktemp -d); trap 'rm -rf "$top"' EXIT; cd "$top"; bad=0
want() { [ "$2" = "$3" ] || { echo "$1: got [$2], want [$3]"; bad=1; }; }
for cc in gcc "$CLANG"; do for o in -O0 -O2; do
  w=$top/$cc$o; mkdir -p $w/real/src $w/shared/mod $w/scratch/build; ln -s real $w/alias; ln -s ../shared/mod $w/real/mod; ln -s ../scratch/build $w/real/build
  printf 'int m(void);\nint main(void) { return m(); }\n' >$w/real/src/a.c
  printf 'int m(void) { return 0; }\n' >$w/shared/mod/m.c
  cd $w/alias/build; profplug --lines $cc $o $w/alias/src/a.c $w/alias/mod/m.c -o a && ./a; cd $w/alias
  want "$cc $o linked root" "$(profreport --lcov=- build 2>log | grep -c '^SF:src/a.c')" 1
  want "$cc $o linked folder inside the root" "$(profreport --lcov=- --include=mod --include=src build 2>log | grep -c '^SF:mod/m.c')" 1
  want "$cc $o default search finds data under a linked build folder" "$(profreport --lcov=- 2>log | grep -c '^SF:src/a.c')" 1
done; done
exit $bad
