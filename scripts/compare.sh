# shellcheck shell=bash
# Sourced by the compare- scripts, which build real programs in several ways.
set -euo pipefail

top=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
prefix=$top/build work=

# common_option NAME VALUE: takes --prefix and --work. Anything else gets the script's opening comment.
common_option() {
    case $1 in
    --prefix) prefix=$(realpath "$2") ;;
    --work) work=$2 ;;
    *) sed -n '1d; /^#/!q; s/^# //p' "$0" >&2 && exit 2 ;;
    esac
}

enter_work_folder() {
    if [[ ! -e $prefix/lib/profplug.so ]]; then
        echo "$0: $prefix holds no profplug. Run scripts/test first, or give --prefix." >&2
        exit 2
    fi
    if [[ -z $work ]]; then
        work=$(mktemp -d)
        trap 'rm -rf "$work"' EXIT
    fi
    mkdir -p "$work"
    cd "$work"
}

# cxx_driver C_DRIVER
cxx_driver() {
    local name=${1##*/}
    local sibling=${name/clang/clang++}
    echo "${1%"$name"}${sibling/gcc/g++}"
}

# build_program KEYS INCLUDE DRIVER ARGUMENT...: makes ./program, and removes the data of any earlier one.
build_program() {
    local words
    read -ra words <<<"$1"
    "$prefix/bin/profplug" "${words[@]/#/--}" "--include=$2" "${@:3}" -w -lm -o program
    rm -rf profplug-data
}
