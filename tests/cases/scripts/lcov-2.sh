#!/bin/bash
# The strict reader of lcov 2.2 and later accepts the LCOV file. GENHTML names its genhtml.
# Exits 0 when the product, taken from PATH, is right.
set -u
GENHTML=${GENHTML:-$SOURCE/build-consumers/bin/genhtml}
[ -x "$GENHTML" ] || { echo "lcov 2 is missing; run scripts/install-consumers"; exit 77; }
top=$(mktemp -d); trap 'rm -rf "$top"' EXIT; cd "$top"; bad=0
want() { [ "$2" = "$3" ] || { echo "$1: got [$2], want [$3]"; bad=1; }; }
one() { rm -rf profplug-data; cat >"t.$2"; profplug --lines "$3" "t.$2" -o t && ./t; profreport --lcov
  ${GENHTML:?} -q --branch-coverage --ignore-errors unsupported,unsupported -o out coverage.info >log 2>&1; want "$1" $? 0; }
printf 'int main(int argc, char **)\n{\n    auto fail = [] {\n        return 1;\n    };\n    return argc > 5 ? fail() : 0;\n}\n' >in; one "an uncalled lambda" cpp g++ <in
printf 'int main(int argc, char **)\n{\n    struct Local {\n        int unused() { return 1; }\n    };\n    return argc - 1;\n}\n' >in; one "a local class" cpp g++ <in
printf '#include <stdlib.h>\nstatic int quit(void) { exit(0); }\nint main(void)\n{\n    if (quit())\n        return 1;\n}\n' >in; one "a condition that never returns" c gcc <in
printf '#define LIST(n) int n##_size(void) { return 0; } int n##_max(int a, int b) { return a > b ? a : b; }\nLIST(ints)\nint main(void) { return ints_size(); }\n' >in; one "functions from a macro" c gcc <in
printf 'int never(void) { return 1; }\nint helper(void) /* LCOV_EXCL_LINE */\n{\n    return 0;\n}\nint main(void) { return helper(); }\n' >in; one "an excluded function" c gcc <in
printf 'int f();\nint never() { return 1; }\nint x = f();\nint f() { return 0; }\nint main() { return x; }\n' >in; one "an initialiser after an uncalled function" cpp g++ <in
printf 'int f() { return 0; }\n#define CASE(n) int n() { return 1; } int n##_id = f();\nCASE(skipped)\nint main() { return 0; }\n' >in; one "an uncalled function on a line that ran" cpp g++ <in
want "lcov 1 still sees every function" "$(lcov --summary coverage.info 2>&1 | grep -o '[0-9]* of [0-9]* functions')" "2 of 3 functions"
exit $bad
