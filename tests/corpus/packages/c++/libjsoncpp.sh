# shellcheck shell=bash
build() {
    printf '#include "%s"\n' "$SRC"/src/lib_json/*.cpp "$SRC"/src/jsontestrunner/main.cpp >runner.cpp
    cxx -std=c++17 -w -I"$SRC"/include runner.cpp -o runner
    cp "$SRC"/test/data/legacy_test_{array_0[1-5],basic*,comment*,complex*,integer*,object*,real*,string*}.* .
}
check() {
    for input in *.json; do
        ./runner "$input"
        diff -bB "${input%.json}".{expected,actual}
    done
}
