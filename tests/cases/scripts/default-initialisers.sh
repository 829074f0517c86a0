#!/bin/bash
# A decision in a default argument or in a template's initialiser is counted under Clang, and unknown under GCC.
set -u
top=$(mktemp -d); trap 'rm -rf "$top"' EXIT; cd "$top"; bad=0
want() { [ "$2" = "$3" ] || { echo "$1: got [$2], want [$3]"; bad=1; }; }
cat >a.cpp <<'C'
int level = 1;
int next();
int pick(int n = level > 2 ? 1 : 2);
template <class T> struct Box {
    T chosen = level > 0 ? next() : 0;
    T plain = next();
    T fixed = 4;
    static T shared;
};
template <class T> T Box<T>::shared = level ? next() : 0;
struct Pair { int both[2] = {1, next()}; };
int next() { return level++; }
int pick(int n) { return n; }
int main() { Box<int> box; Pair pair; return pick() + Box<int>::shared + box.plain + pair.both[1] != 9; }
C
look() { profreport --json=- | jq -r '[.coverage.files[0].lines[] | select(.line < 12) | "\(.line):\(if .unknown then "?" else "\(.count)/\(.branches | length)" end)"] | join(" ")'; }
profplug --lines g++ a.cpp -o a && ./a; want g++ "$? $(look)" "0 3:? 5:? 6:1/0 10:? 11:1/0"
rm -rf profplug-data
profplug --lines "$CLANGXX" a.cpp -o a && ./a; want clang++ "$? $(look)" "0 3:1/2 5:1/2 6:1/0 10:1/2 11:1/0"
exit $bad
