# shellcheck shell=bash
build() {
    cc -w -DHAVE_UNISTD_H -c "$SRC"/*.c
    cc -w -I"$SRC" "$SRC"/test/example.c ./*.o -o example
    cc -w -I"$SRC" "$SRC"/test/infcover.c ./*.o -o infcover
}
check() {
    ./example
    ./infcover
}
