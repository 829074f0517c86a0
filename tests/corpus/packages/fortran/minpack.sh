# shellcheck shell=bash
# Each driver, and its input
drivers=(15:21 16:21 17:22 18:22 19:22 20:23)
build() {
    fc -w -c "$SRC"/*.f
    for driver in "${drivers[@]}"; do
        fc -w ./*.o -x f77 "$SRC/ex/file${driver%:*}" -o "driver${driver%:*}"
    done
}
check() {
    for driver in "${drivers[@]}"; do "./driver${driver%:*}" <"$SRC/ex/file${driver#*:}"; done
}
