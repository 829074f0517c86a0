# shellcheck shell=bash
build() {
    # The BLAS in double precision, levels 1 and 2
    fc -w -c "$SRC"/BLAS/SRC/{d*.f,d*.f90,idamax.f,sdsdot.f,lsame.f}
    fc -w "$SRC"/BLAS/TESTING/dblat1.f "$SRC"/BLAS/SRC/xerbla.f ./*.o -o dblat1
    fc -w "$SRC"/BLAS/TESTING/dblat2.f ./*.o -o dblat2
}
check() {
    rm -f dblat2.out
    ./dblat1
    ./dblat2 <"$SRC"/BLAS/TESTING/dblat2.in
    cat dblat2.out
}
