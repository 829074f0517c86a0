# shellcheck shell=bash
build() {
    printf '#include <stdbool.h>\n#define CMARK_INLINE inline\n#define CMARK_ATTRIBUTE(list) __attribute__(list)\n' >config.h
    printf '#define CMARK_EXPORT\n' >cmark_export.h
    printf '#define CMARK_VERSION 1\n#define CMARK_VERSION_STRING "1"\n' >cmark_version.h
    cc -I. -I"$SRC"/src -c "$SRC"/src/*.c
    rm main.o
    cc -I. -I"$SRC"/src -c "$SRC"/api_test/*.c
    cxx -I. -I"$SRC"/src "$SRC"/api_test/cplusplus.cpp ./*.o -o test
}
check() {
    ./test
}
