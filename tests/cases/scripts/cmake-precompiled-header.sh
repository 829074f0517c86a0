#!/bin/bash
# A project's own header is measured also when CMake precompiles it.
# Exits 0 when the product, taken from PATH, is right.
set -u
top=$(mktemp -d); trap 'rm -rf "$top"' EXIT; cd "$top"; bad=0
want() { [ "$2" = "$3" ] || { echo "$1: got [$2], want [$3]"; bad=1; }; }
cat >half.h <<'C'
#pragma once
inline int half(int n)
{
    if (n > 1)
        return n / 2;
    return 0;
}
C
printf '#include "half.h"\nint main(int argc, char **) { return half(argc); }\n' >main.cpp
printf 'cmake_minimum_required(VERSION 3.21)\nproject(a CXX)\nadd_executable(app main.cpp)\ntarget_precompile_headers(app PRIVATE half.h)\n' >CMakeLists.txt
for cxx in g++ "$CLANGXX"; do for off in ON OFF; do
  b=$(basename $cxx)-$off
  { CXX="profplug --lines $cxx" cmake -B $b -DCMAKE_DISABLE_PRECOMPILE_HEADERS=$off && cmake --build $b && (cd $b && ./app); } >log 2>&1 || cat log
  want "$cxx, precompiling disabled $off, lines" "$(profreport $b --lcov=- | sed -n '/^SF:half.h/,/^end/p' | grep ^DA | tr '\n' ' ')" "DA:2,1 DA:4,1 DA:5,0 DA:6,1 "
  profreport $b --fail-under-line=100 >log 2>&1; want "$cxx, precompiling disabled $off, gate" $? 1
done; done
exit $bad
