# shellcheck shell=bash
build() {
    cc -I"$SRC" "$SRC"/test.c -o test
}
check() {
    ./test
}
