#!/bin/bash
# One source, built twice with its namespace renamed, is one set of functions and branches, whose counts add up.
set -u
top=$(mktemp -d); trap 'rm -rf "$top"' EXIT; cd "$top"; bad=0
want() { [ "$2" = "$3" ] || { echo "$1: got [$2], want [$3]"; bad=1; }; }
printf 'namespace lib {\nint sign(int n)\n{\n    return n < 0 ? -1 : 1;\n}\n}\n' >lib.cpp
printf 'namespace one { int sign(int); }\nnamespace two { int sign(int); }\nint main() { return one::sign(-3) + two::sign(3); }\n' >main.cpp
for cxx in g++ "$CLANGXX"; do
  for name in one two; do profplug --lines $cxx -Dlib=$name -c lib.cpp -o $name.o; done
  rm -rf profplug-data; profplug --lines $cxx main.cpp one.o two.o -o a && ./a
  want "$cxx" "$(profreport --lcov=- --include=lib.cpp | grep -E '^(FNF|BRF|BRH|DA)' | tr '\n' ' ')" "FNF:1 BRF:2 BRH:2 DA:2,2 DA:4,2 "
done
exit $bad
