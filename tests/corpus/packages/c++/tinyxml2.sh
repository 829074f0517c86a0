# shellcheck shell=bash
build() {
    cxx -std=c++17 "$SRC"/{tinyxml2,xmltest}.cpp -o test
    cp -r "$SRC"/resources .
    mkdir -p resources/out
}
check() {
    ./test
}
