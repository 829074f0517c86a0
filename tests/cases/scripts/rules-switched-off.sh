#!/bin/bash
# What an adapter's walk misses becomes unknown: the lines stay in the total, and the percentage cannot rise.
set -u
top=$(mktemp -d); trap 'rm -rf "$top"' EXIT; cd "$top"; bad=0
want() { [ "$2" = "$3" ] || { echo "$1: got [$2], want [$3]"; bad=1; }; }
cat >a.c <<'C'
int total;
static int step(int n)
{
    if (n > 9)
        return 1;
    total += n;
    int sign = n < 0 ? -1 : 1;
    return sign;
}
int main(int n, char **v) { step(n); }
C
cp a.c a.cpp
look() { profreport --json=- | jq -c '.coverage | [.lines.hit, .lines.total, first(.files[0].lines[] | select(.unknown) | .line) // "none"]'; }
for build in "gcc a.c" "g++ a.cpp" "$CLANG a.c" "$CLANGXX a.cpp"; do
  while read -r rule figures; do
    rm -rf profplug-data; PROFPLUG_DISABLE_RULE=$rule profplug --lines $build -o a && ./a
    want "$build without the rule $rule" "$(look)" "$figures"
  done <<'RULES'
none [6,7,"none"]
return [5,7,5]
expression [4,7,6]
if [5,7,4]
choice [5,7,7]
RULES
done
profreport --annotate | grep -qE '^ +\? +7 \|' || { echo "no ? in the listing"; bad=1; }
exit $bad
