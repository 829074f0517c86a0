# Building and timing, for scripts/benchmark. Expects $prefix, $cc, $rounds and $clock.
# shellcheck shell=bash disable=SC2154

declare -A best

is_clang() {
    [[ $(basename "$cc") == *clang* ]]
}

# The driver for a source file, or nothing if this compiler has none.
driver() {
    case $1 in
    *.cpp) if is_clang; then echo "${cc/clang/clang++}"; else echo "${cc/gcc/g++}"; fi ;;
    *.f90) is_clang || echo "${cc/gcc/gfortran}" ;;
    *) echo "$cc" ;;
    esac
}

# flags VARIANT: sets the array `flags`. A variant is a peer, or plugin keys joined by +.
flags() {
    local key
    case $1 in
    plain) flags=() ;;
    pg) flags=(-pg) ;;
    gcov) flags=(--coverage) ;;
    coverage) if is_clang; then flags=(-fprofile-instr-generate -fcoverage-mapping); else flags=(--coverage); fi ;;
    atomic)
        flags coverage
        flags+=(-fprofile-update=atomic)
        ;;
    *)
        flags=("-fplugin=$prefix/lib/profplug.so" "-fplugin-arg-profplug-include="{"$top/*",'*/stb/*','*/nlohmann/*','*/duktape/*'})
        for key in ${1//+/ }; do flags+=("-fplugin-arg-profplug-$key"); done
        ;;
    esac
}

# build SOURCE VARIANT [FLAG...]: makes the program NAME.VARIANT, unless it is there.
build() {
    local source=$1 variant=$2 name extra=(-lm) # no -pthread, which makes gcov atomic
    name=$(basename "${source%.*}")
    [[ ! -e $name.$variant ]] || return 0
    flags "$variant"
    [[ $name != interpreter ]] || extra=(-I/usr/share/duktape /usr/share/duktape/duktape.c "${extra[@]}")
    [[ ${flags[0]-} != -fplugin* ]] || extra+=("-L$prefix/lib" "-Wl,-rpath,$prefix/lib" -lprofplug)
    "$(driver "$source")" -O2 "${flags[@]}" "${@:3}" "$source" "${extra[@]}" -o "$name.$variant"
}

# build_all SOURCE VARIANT...: two at a time.
build_all() {
    local variant jobs=()
    for variant in "${@:2}"; do
        build "$1" "$variant" &
        jobs+=($!)
        ((${#jobs[@]} < 2)) || { wait "${jobs[0]}" && jobs=("${jobs[1]}"); }
    done
    ((${#jobs[@]} == 0)) || wait "${jobs[0]}"
}

# race COMMAND...: runs the commands in turn, $rounds times over. Each one's best seconds go to best[COMMAND].
race() {
    local round command seconds TIMEFORMAT='%R %U %S'
    for command in "$@"; do best[$command]=1e9; done
    for ((round = 0; round < rounds; round++)); do
        for command in "$@"; do
            seconds=$({ time eval "$command" >output 2>&1; } 2>&1) || { cat output >&2 && return 1; }
            best[$command]=$(awk -v best="${best[$command]}" -v clock="$clock" \
                '{ s = clock == "cpu" ? $2 + $3 : $1; print s < best ? s : best }' <<<"$seconds")
        done
    done
}

calculate() {
    awk "BEGIN { printf \"%.2f\", $1 }"
}

ratio() {
    calculate "${best[$1]} / ${best[$2]}"
}

geometric_mean() {
    printf '%s\n' "$@" | awk '{ sum += log($1) } END { printf "%.2f", exp(sum / NR) }'
}

peak_mib() {
    /usr/bin/time -f %M -o peak "$@" >output 2>&1
    calculate "$(<peak) / 1024"
}
