# shellcheck shell=bash
tests=(parse_examples misc_tests json_patch_tests)
build() {
    cc -c "$SRC"/tests/unity/src/unity.c "$SRC"/cJSON_Utils.c
    for test in "${tests[@]}"; do
        cc "$SRC/tests/$test.c" unity.o cJSON_Utils.o -lm -o "$test"
    done
    cp -r "$SRC"/tests/{inputs,json-patch-tests} .
}
check() {
    for test in "${tests[@]}"; do "./$test"; done
}
