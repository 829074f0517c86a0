# shellcheck shell=bash
tests=(array copy dump equal load number object pack simple unpack)
build() {
    sed 's/@json_inline@/inline/; s/@[a-z_]*@/1/' "$SRC"/src/jansson_config.h.in >jansson_config.h
    touch jansson_private_config.h
    # The seed of the hash tables is fixed, so that all runs count alike.
    echo 'volatile unsigned hashtable_seed = 1; void json_object_seed(unsigned long seed) {}' >seed.c
    cc -w -DHAVE_STDINT_H -DHAVE_UNISTD_H -I. -I"$SRC"/src -c seed.c \
        "$SRC"/src/{dump,error,hashtable,load,memory,pack_unpack,strbuffer,strconv,utf,value,version}.c
    for test in "${tests[@]}"; do
        cc -w -DHAVE_UNISTD_H -I. -I"$SRC"/src "$SRC/test/suites/api/test_$test.c" ./*.o -lm -o "$test"
    done
}
check() {
    for test in "${tests[@]}"; do "./$test"; done
}
