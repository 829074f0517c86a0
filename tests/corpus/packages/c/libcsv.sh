# shellcheck shell=bash
build() {
    cc -I"$SRC" "$SRC"/{libcsv,test_csv}.c -o test
}
check() {
    ./test
}
