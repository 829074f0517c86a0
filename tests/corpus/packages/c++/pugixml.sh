# shellcheck shell=bash
build() {
    # test_compact and test_header_only build the library again under other names.
    cxx -std=c++17 -w "$SRC"/src/pugixml.cpp -o test \
        "$SRC"/tests/{main,test,allocator,writer_string,test_{compact,header_only_1,parse,write,xpath_operators}}.cpp
}
check() {
    ./test
}
