# shellcheck shell=bash
build() {
    cxx -std=c++17 -I"$SRC"/include "$SRC"/examples/subcommands.cpp -o subcommands
}
check() {
    # As in examples/CMakeLists.txt
    ./subcommands 2>&1 | grep 'A subcommand is required'
    ./subcommands --random start --file name stop --count | grep 'Subcommand: stop'
    ./subcommands --help-all | grep -e --count
}
