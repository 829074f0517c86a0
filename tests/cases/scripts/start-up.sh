#!/bin/bash
# The runtime survives whatever runs before it: Clang's UBSan, or a library that probes with dlsym.
# Exits 0 when the product, taken from PATH, is right.
set -u
top=$(mktemp -d); trap 'rm -rf "$top"' EXIT; cd "$top"; bad=0
want() { [ "$2" = "$3" ] || { echo "$1: got [$2], want [$3]"; bad=1; }; }
echo 'int main(void) { return 0; }' >empty.c
for cc in clang "$CLANG"; do profplug "$cc" -fsanitize=undefined empty.c -o a && ./a; want "$cc with UBSan" $? 0; done 2>log
cat >probe.c <<'C'
#include <dlfcn.h>
void *optional, *present;
__attribute__((constructor)) static void probe(void) { optional = dlsym(0, "absent"), present = dlsym(0, "puts"); }
C
echo 'extern void *present; int main(void) { return !present; }' >m.c
gcc -shared -fPIC probe.c -o libprobe.so; profplug gcc m.c -L. -lprobe -Wl,-rpath,"$top" -o a
{ ./a; } 2>log; want "a failing dlsym in a constructor" $? 0
exit $bad
