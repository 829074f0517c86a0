#!/bin/bash
# A build in throw-away sandboxes of copies, with PWD=/proc/self/cwd and virtual includes, reports the workspace's paths.
# Exits 0 when the product, taken from PATH, is right.
set -u
top=$(mktemp -d); trap 'rm -rf "$top"' EXIT; cd "$top"; bad=0
want() { [ "$2" = "$3" ] || { echo "$1: got [$2], want [$3]"; bad=1; }; }
for cc in gcc "$CLANG"; do for o in -O0 -O2; do for how in copy; do
  w=$top/$cc$o$how; mkdir -p $w/ws/lib/inc $w/ws/app $w/out
  printf 'static inline int sign(int n)\n{\n    return n < 0 ? -1 : 1;\n}\n' >$w/ws/lib/inc/util.h
  printf '#include "pkg/util.h"\nint lib(int n) { return sign(n); }\n' >$w/ws/lib/util.c
  printf '#include "pkg/util.h"\nint lib(int);\nint main(void) { return lib(-1) + sign(1); }\n' >$w/ws/app/util.c
  n=0
  for f in lib/util.c app/util.c; do
    n=$((n + 1)); s=$w/sandbox/$n/execroot; mkdir -p $s/lib $s/app $s/bin/_virtual_includes/pkg
    put="ln -s"; [ $how = copy ] && put=cp
    $put $w/ws/$f $s/$f; ln -s $w/ws/lib/inc/util.h $s/bin/_virtual_includes/pkg/util.h
    (cd $s; PWD=/proc/self/cwd profplug --lines $cc $o -Ibin/_virtual_includes -c $f -o $w/out/$n.o)
  done
  rm -rf $w/sandbox; cd $w/out; profplug $cc 1.o 2.o -o a && ./a
  got=$(profreport --root=$w/ws --lcov=- 2>log | grep -E '^(SF|DA)' | tr '\n' ' ')
  want "$cc $o $how" "$got" "SF:app/util.c DA:3,1 SF:lib/inc/util.h DA:1,2 DA:3,2 SF:lib/util.c DA:2,1 "
done; done; done
exit $bad
