# shellcheck shell=bash
build() {
    # One unit for the parser, since most of the time goes to the standard headers.
    printf '#include "%s"\n' "$SRC"/src/{parser,singledocparser,scanner,scanscalar,scantag,scantoken,simplekey}.cpp \
        "$SRC"/src/{stream,exp,regex_yaml,tag,directives,exceptions,null,depthguard,ostream_wrapper}.cpp >parser.cpp
    printf '#include "%s"\n' "$SRC"/test/{regex_test,ostream_wrapper_test}.cpp >tests.cpp
    cxx -std=c++17 -w -I"$SRC"/{include,src,test} parser.cpp tests.cpp -lgtest_main -lgtest -o test
}
check() {
    ./test
}
