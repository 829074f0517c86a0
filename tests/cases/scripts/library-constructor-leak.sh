#!/bin/bash
# What a plain library allocates as it is loaded is counted, and its leak fails the gate, wherever it stands on the link line.
# Exits 0 when the product, taken from PATH, is right.
set -u
top=$(mktemp -d); trap 'rm -rf "$top"' EXIT; cd "$top"; bad=0
want() { [ "$2" = "$3" ] || { echo "$1: got [$2], want [$3]"; bad=1; }; }
cat >early.c <<'C'
#include <stdlib.h>
static void *volatile block;
__attribute__((constructor)) static void start(void) { block = malloc(5000); block = 0; }
int api(void) { return 0; }
C
echo 'int api(void); int main(void) { return api(); }' >main.c
for cc in gcc "$CLANG"; do
  $cc -fPIC -shared early.c -o libearly.so
  for libs in "./libearly.so" "-lprofplug ./libearly.so" "./libearly.so -lprofplug"; do
    rm -rf profplug-data; profplug --auto-top $cc main.c $libs -o app && PROFPLUG_HEAP=1 ./app
    want "$cc $libs" "$(profreport --leaks | grep ^Leaked)" "Leaked: 5000 bytes in 1 block"
    profreport --fail-on-leaks >log 2>&1; want "$cc $libs gate" $? 1
  done
done
exit $bad
