# Building and timing, for scripts/benchmark. Expects $prefix, $cc, $rounds and $clock.
# shellcheck shell=bash disable=SC2154

declare -A result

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
    inlined) flags=(--param={early-inlining-insns=14,max-inline-insns-auto=22,inline-unit-growth=50}) ;; # as in GCC's plugin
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
    [[ $source != *.f90 ]] || extra+=(-J "$(mktemp -d modules-XXXXXX)") # builds run side by side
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

# seconds_of COMMAND OUTPUT: runs it once, and prints its time by $clock.
seconds_of() {
    local times TIMEFORMAT='%R %U %S'
    times=$({ time eval "$1" >"$2" 2>&1; } 2>&1) || { cat "$2" >&2 && return 1; }
    awk -v clock="$clock" '{ print clock == "wall" ? $1 : $2 + $3 }' <<<"$times"
}

# One after another, $rounds times over. The best time counts.
race_in_turn() {
    local round command seconds
    for command in "$@"; do result[$command]=1e9; done
    for ((round = 0; round < rounds; round++)); do
        for command in "$@"; do
            seconds=$(seconds_of "$command" output)
            result[$command]=$(awk "BEGIN { print $seconds < ${result[$command]} ? $seconds : ${result[$command]} }")
        done
    done
}

# All at once on one processor, so that whatever slows the machine slows each alike. The quick ones go on until
# the slowest has run $rounds times. The mean time counts.
race_together() {
    local lane lanes=() processor
    processor=$(taskset -cp $$ | grep -o '[0-9]*$')
    for ((lane = 1; lane <= $#; lane++)); do touch "lane-$lane.due"; done
    for ((lane = 1; lane <= $#; lane++)); do
        (
            trap 'rm -f "lane-$lane.due"' EXIT
            taskset -cp "$processor" $BASHPID >/dev/null
            for ((round = 1; ; round++)); do
                seconds_of "${!lane}" "lane-$lane.output"
                ((round < rounds)) || rm -f "lane-$lane.due"
                compgen -G 'lane-*.due' >/dev/null || break
            done >"lane-$lane.seconds"
        ) &
        lanes[lane]=$!
    done
    for ((lane = 1; lane <= $#; lane++)); do
        wait "${lanes[lane]}"
        result[${!lane}]=$(awk '{ sum += $1 } END { print sum / NR }' "lane-$lane.seconds")
    done
}

# race COMMAND...: each one's seconds go to result[COMMAND].
race() {
    if [[ $clock == shared ]]; then race_together "$@"; else race_in_turn "$@"; fi
}

calculate() {
    awk "BEGIN { printf \"%.2f\", $1 }"
}

ratio() {
    calculate "${result[$1]} / ${result[$2]}"
}

geometric_mean() {
    printf '%s\n' "$@" | awk '{ sum += log($1) } END { printf "%.2f", exp(sum / NR) }'
}

peak_mib() {
    /usr/bin/time -f %M -o peak "$@" >output 2>&1
    calculate "$(<peak) / 1024"
}
