# shellcheck shell=bash
build() {
    cxx -std=c++17 -w -I"$SRC" "$SRC"/double-conversion/*.cc -o test \
        "$SRC"/test/cctest/{cctest,test-{bignum,diy-fp,ieee,conversions}}.cc
}
check() {
    ./test test-bignum test-diy-fp test-ieee test-conversions
}
