# Usage: awk -v shape=SHAPE -v size=N -f growth.awk
# Prints a source file that has N of one thing: cases, calls, conditions, operands, nesting or instantiations.
function repeat(format,    i) {
    for (i = 0; i < size; i++)
        printf format "\n", i, i
}

BEGIN {
    print "int work(int);"
    if (shape == "instantiations")
        print "template <int N> int step(int n) { return n > N && work(n) ? work(N) : n; }"
    print "int grown(int n)\n{"
    if (shape == "cases") {
        print "switch (n) {"
        repeat("case %d: n = work(%d); break;")
        print "}"
    } else if (shape == "calls") {
        repeat("n += work(%d) + %d;")
    } else if (shape == "conditions") {
        repeat("if (work(%d) && work(-%d)) n = work(n);")
    } else if (shape == "operands") {
        print "n = n < 0"
        repeat("|| work(%d) == %d")
        print ";"
    } else if (shape == "nesting") {
        repeat("if (work(%d) > n) { n += %d;")
        for (level = 0; level < size; level++)
            print "n = work(n); }"
    } else if (shape == "instantiations") {
        repeat("n += step<%d>(n + %d);")
    }
    print "return n;\n}"
}
