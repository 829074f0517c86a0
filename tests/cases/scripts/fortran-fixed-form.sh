#!/bin/bash
# Fixed form as old programs have it: Hollerith constants, tabs, debug lines, OpenMP's sentinels, DEC's type and a
# parameter with no parentheses.
set -u
bad=0
want() { [ "$2" = "$3" ] || { echo "$1: got [$2], want [$3]"; bad=1; }; }
sed 's/^>/\t/' >old.f <<'F'
      PROGRAM OLD
      PARAMETER LAST = 3
      REAL*8 H
      DATA K/4H!a;'/
      N = 0
      CALL PUT(5Hd;n't, N); IF (N .GT. 5) N = 0
D     N = N + 1
C$    N = N + 1
C$OMP PARALLEL DO
C$OMP&REDUCTION(+:N)
      DO 10 I = 1, LAST
>IF (I .GT. 1)
>1 N = N + 1
   10 CONTINUE
      IF (N .NE. 5) THEN
        TYPE *, N
      END IF
      END
      SUBROUTINE PUT(K, N)
      N = N + 1
      END
F
for level in -O0 -O2; do
  rm -rf profplug-data
  profplug --lines gfortran $level -w -std=legacy -fdec -fd-lines-as-code -fopenmp old.f -o a && OMP_NUM_THREADS=2 ./a
  want "$level" "$(profreport --lcov=- 2>log | grep -E '^(DA|BRF|BRH)' | tr '\n' ' ')" \
    "BRF:8 BRH:6 DA:1,1 DA:5,1 DA:6,1 DA:7,1 DA:8,1 DA:11,4 DA:12,3 DA:13,2 DA:15,1 DA:16,0 DA:19,1 DA:20,1 "
done
exit $bad
