# shellcheck shell=bash
# Sourced by the scripts here. Moves to the top of the source tree.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

jobs=${JOBS:-$(nproc)}
left_out=() # lines of TAP, for what a build cannot test at all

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
    scripts/install-packages build gcc clang package test corpus
    scripts/install-packages --if-offered clang-22
    scripts/install-node-packages
    scripts/install-consumers

    local compilers="gcc;clang"
    if command -v clang-22 >/dev/null && [[ -d $(llvm-config-22 --includedir 2>/dev/null)/clang ]]; then
        compilers+=";clang-22"
    else
        left_out+=("ok - every test with Clang 22 # SKIP Clang 22 and its headers are not installed, and no package source offers them")
    fi
    build_tests build "$compilers"
}

# run_tests FOLDER [CTEST_OPTION...]: ends with what was skipped.
run_tests() {
    local status=0 results=$1/tests/results
    mkdir -p "$results"
    rm -f "$results"/*.tap
    printf '%s\n' "${left_out[@]}" >"$results/left-out.tap"
    ctest --test-dir "$1" --parallel "$jobs" --output-on-failure --no-tests=error "${@:2}" || status=$?
    scripts/report-skips "$results"/*.tap || status=$?
    return $status
}
