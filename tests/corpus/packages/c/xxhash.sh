# shellcheck shell=bash
build() {
    echo 'void XSUM_sanityCheck(void); int main(void) { XSUM_sanityCheck(); }' >main.c
    cc -DXSUM_NO_MAIN -I"$SRC" main.c "$SRC"/xxhash.c "$SRC"/cli/xsum_{sanity_check,output,os_specific}.c -o test
}
check() {
    ./test
}
