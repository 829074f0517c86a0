# shellcheck shell=bash
drivers=(driver1.f driver1.f90 driver2.f90)
build() {
    fc -w -c "$SRC"/{lbfgsb,timer}.f
    for driver in "${drivers[@]}"; do
        fc -w "$SRC/$driver" ./*.o -llapack -lblas -o "$driver.test"
    done
}
check() {
    for driver in "${drivers[@]}"; do "./$driver.test" >"$driver.out"; done
    grep -vi time ./*.out
}
