#!/bin/bash
# The file of an include line is the one that gfortran read: beside the source, or under -I, and not in the current folder.
set -u
bad=0
want() { [ "$2" = "$3" ] || { echo "$1: got [$2], want [$3]"; bad=1; }; }
mkdir src headers
printf '! decoy\n' | tee near.inc far.inc >headers/near.inc
printf 'n = n + 1\n' >src/near.inc
printf 'subroutine far()\n  n = n + 1\nend subroutine\n' >headers/far.inc
printf "n = 0\ninclude 'near.inc'\ncall far()\ncontains\ninclude 'far.inc'\nend\n" >src/main.f90
profplug --lines gfortran -Iheaders src/main.f90 -o a && ./a
want files "$(profreport --lcov=- 2>log | grep -E '^(SF|DA|FN):' | tr '\n' ' ')" \
  "SF:headers/far.inc FN:1,MAIN__::far DA:1,1 DA:2,1 SF:src/main.f90 FN:1,MAIN__ DA:1,1 DA:3,1 SF:src/near.inc DA:1,1 "
exit $bad
