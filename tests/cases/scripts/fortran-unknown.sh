#!/bin/bash
# What a rule of the Fortran walk misses is unknown, and the percentage does not rise. The text is the compiler's own,
# so a source that cannot be read again is counted all the same.
set -u
bad=0
want() { [ "$2" = "$3" ] || { echo "$1: got [$2], want [$3]"; bad=1; }; }
cat >a.f90 <<'F'
program main
  n = command_argument_count()
  do i = 1, 2
    if (n > 5) then
      n = 1
      if (n > 6) then
        call abort()
      end if
    end if
  end do
end program
F
# The unknown lines, the lines that were hit, and the total.
measure() {
  rm -rf profplug-data
  PROFPLUG_DISABLE_RULE=$1 profplug --lines gfortran "${@:2}" -o a && ./a
  profreport --json=- 2>log |
    jq -c '[.. | objects | select(has("lines") and (.lines | type) == "array") | .lines[]] |
      [map(select(.unknown) | .line), (map(select(.count > 0)) | length), length]'
}
for level in -O0 -O2; do
  want "all rules $level" "$(measure none $level a.f90)" '[[],4,7]'
  want "no expression $level" "$(measure expression $level a.f90)" '[[2,5,7],3,7]'
  want "no if $level" "$(measure if $level a.f90)" '[[4,6],3,7]'
  want "call as a keyword that is not known $level" "$(measure call $level a.f90)" '[[7],4,7]'
done
want "from standard input" "$(measure none -ffree-form -x f95 - <a.f90)" '[[],4,7]'
exit $bad
