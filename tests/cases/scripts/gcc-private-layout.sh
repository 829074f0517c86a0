#!/bin/bash
# A GCC whose parser is not as the back end expects is an error that names it. A copy with one symbol renamed stands in.
set -u
top=$(mktemp -d); trap 'rm -rf "$top"' EXIT; cd "$top"; bad=0
want() { [ "$2" = "$3" ] || { echo "$1: got [$2], want [$3]"; bad=1; }; }
echo 'int main(void) { return 0; }' | tee a.c >a.cpp
try() {
  LC_ALL=C sed "s/$3/${3%?}X/g" "$(gcc -print-prog-name=$2)" >$2; chmod +x $2
  profplug --lines gcc -B. -c $1 2>log
  want "$2" "$? $(grep -c "GCC $(gcc -dumpfullversion) has an unexpected layout of $4" log)" "1 1"
}
try a.c cc1 c_token_starts_typename "the tokens of C"
try a.cpp cc1plus gt_pch_p_8cp_lexer "the C++ lexer"
exit $bad
