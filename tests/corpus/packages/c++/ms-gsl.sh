# shellcheck shell=bash
build() {
    printf '#include "%s"\n' "$SRC"/tests/{algorithm,byte,utils,notnull}_tests.cpp >tests.cpp
    cxx -std=c++17 -w -I"$SRC"/include tests.cpp -lgtest_main -lgtest -o test
}
check() {
    ./test
}
