# shellcheck shell=bash
build() {
    cxx -std=c++20 -I"$SRC"/include "$SRC"/src/format.cc "$SRC"/test/{args-test,test-main}.cc -lgtest -o test
}
check() {
    ./test
}
