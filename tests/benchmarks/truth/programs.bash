# The programs of `scripts/benchmark truth`. Expects what race.bash does, and $top, $work, $workloads and $sources.
# shellcheck shell=bash disable=SC2154

truth=$top/tests/benchmarks/truth

# Prints the folder of a Debian source package, which it fetches once.
source_of() {
    "$top/scripts/debian-source" "$1" "$sources"
}

# Each of these makes its inputs, and sets `inputs` to the compiler's arguments and `arguments` to the program's.

prepare_lua() {
    local file
    for file in "$(source_of lua5.4)"/src/*.c; do [[ $file == */luac.c ]] || inputs+=("$file"); done
    echo '#define DEB_HOST_MULTIARCH "none"' >lua5.4-deb-multiarch.h # Debian's build makes this
    inputs+=(-I.)
    arguments=("$truth/mixed.lua")
}

prepare_duktape() {
    inputs=("$workloads/interpreter.c" -I/usr/share/duktape /usr/share/duktape/duktape.c)
    arguments=(400)
}

prepare_sqlite() {
    local root
    root=$(source_of sqlite3)
    [[ -e sqlite3.c ]] || { "$root/configure" --disable-tcl && make sqlite3.c; } >configure.log 2>&1
    inputs=(sqlite3.c -I. -DSQLITE_THREADSAFE=0 "$root/test/speedtest1.c")
    arguments=(--memdb --size 80)
}

# One unit, since most of the compiler's time goes to the standard headers.
prepare_yaml-cpp() {
    local root
    root=$(source_of yaml-cpp)
    printf '#include "%s"\n' "$root"/src/{parser,singledocparser,scanner,scanscalar,scantag,scantoken,simplekey}.cpp \
        "$root"/src/{stream,exp,regex_yaml,tag,directives,exceptions,null,depthguard}.cpp \
        "$truth/parse_yaml.cpp" >parser.cpp
    inputs=(parser.cpp "-I$root/include")
}

prepare_bzip2() {
    inputs=("$(source_of bzip2)"/{blocksort,huffman,crctable,randtable,compress,decompress,bzlib,bzip2}.c)
    for _ in {1..8}; do cat /usr/share/duktape/duktape.c; done >text
    arguments=(--stdout text)
}

prepare_minpack() {
    inputs=("$truth/fit.f90" "$(source_of minpack)"/*.f)
}

# truth_of PROGRAM: prints its row, and nothing if this compiler cannot build it.
truth_of() {
    local inputs=() arguments=() variant compiler
    mkdir -p "$work/truth-$1" && cd "$work/truth-$1" || return
    "prepare_$1"
    compiler=$(driver "${inputs[0]}")
    [[ -n $compiler ]] || return 0
    for variant in plain pg auto-all; do
        flags $variant
        [[ $variant != auto-all ]] || flags+=("-fplugin-arg-profplug-include="{"$sources/*","$PWD/*"}
            "-L$prefix/lib" "-Wl,-rpath,$prefix/lib" -lprofplug)
        [[ -e $variant ]] || "$compiler" -O2 -g -w -no-pie "${inputs[@]}" "${flags[@]}" -lm -o $variant
    done
    rm -rf profplug-data
    for variant in first second; do
        perf record -q -N -e cpu-clock:u -F 1999 -o $variant.perf ./plain "${arguments[@]}" >output
    done
    ./pg "${arguments[@]}" >output
    ./auto-all "${arguments[@]}" >output
    "$prefix/bin/profreport" --json=report.json profplug-data
    echo "$1 $(python3 "$truth/overlap.py")"
}
