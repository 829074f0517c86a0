# shellcheck shell=bash
build() {
    cc -w -I"$SRC"/include -DYAML_VERSION_{MAJOR=0,MINOR=2,PATCH=5,STRING='"0.2.5"'} -c "$SRC"/src/*.c
    for test in test-reader run-emitter run-dumper; do
        cc -w -I"$SRC"/include "$SRC/tests/$test.c" ./*.o -o $test
    done
}
check() {
    ./test-reader
    ./run-emitter "$SRC"/examples/*.yaml
    ./run-dumper "$SRC"/examples/*.yaml
}
