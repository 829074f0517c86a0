#!/bin/bash
# The launcher and profreport, with no options, take a program from source to a gate.
set -u
bad=0
want() { [ "$2" = "$3" ] || { echo "$1: got [$2], want [$3]"; bad=1; }; }
printf 'int main(int n, char **v)\n{\n    if (n > 1)\n        return 0;\n    return 0;\n}\n' >a.c
for cc in gcc "$CLANG"; do
  rm -rf profplug-data; profplug "$cc" a.c -o a && ./a
  profreport --fail-under-line=100 >log 2>&1; want "$cc, one way" $? 1
  ./a other; profreport --fail-under-line=100 >log 2>&1; want "$cc, both ways" $? 0
done
exit $bad
