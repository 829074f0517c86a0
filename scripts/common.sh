# shellcheck shell=bash
# Sourced by the scripts here. Moves to the top of the source tree.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

jobs=${JOBS:-$(nproc)}

# build FOLDER [CMAKE_OPTION...]
build() {
    local folder=$1
    shift
    CMAKE_GENERATOR=Ninja cmake -S . -B "$folder" "$@"
    cmake --build "$folder" --parallel "$jobs"
}

# build_tests FOLDER COMPILERS [CMAKE_OPTION...]
build_tests() {
    build "$1" -DPROFPLUG_TESTS=ON -DPROFPLUG_WERROR=ON -DPROFPLUG_COMPILERS="$2" "${@:3}"
}

build_usual_tests() {
    scripts/install-packages build gcc clang package test
    scripts/install-node-packages
    build_tests build "gcc;clang;clang-22"
}

# run_tests FOLDER [CTEST_OPTION...]
run_tests() {
    ctest --test-dir "$1" --parallel "$jobs" --output-on-failure --no-tests=error "${@:2}"
}
