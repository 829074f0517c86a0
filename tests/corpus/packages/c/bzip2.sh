# shellcheck shell=bash
build() {
    cc -w "$SRC"/{blocksort,huffman,crctable,randtable,compress,decompress,bzlib,bzip2}.c -o bzip2
}
check() {
    for n in 1 2 3; do
        ./bzip2 -$n <"$SRC/sample$n.ref" | cmp - "$SRC/sample$n.bz2"
        ./bzip2 -d <"$SRC/sample$n.bz2" | cmp - "$SRC/sample$n.ref"
    done
}
