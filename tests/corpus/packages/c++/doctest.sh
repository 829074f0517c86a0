# shellcheck shell=bash
build() {
    cxx -std=c++20 -w -I"$SRC" -I"$SRC"/doctest -o test \
        "$SRC"/examples/all_features/{main,asserts_used_outside_of_tests,subcases,templated_test_cases}.cpp
}
check() {
    # Most of the examples fail on purpose.
    ./test --no-exitcode --test-case-exclude='*crash*'
}
