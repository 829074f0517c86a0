# A C program with a million calling contexts: each of 19 levels has two functions, which call both of the next.
BEGIN {
    levels = 19
    print "#include <stdlib.h>\nvoid *volatile kept;"
    for (level = levels; level >= 1; level--) {
        body = level == levels ? "free(kept = malloc(8));" : sprintf("a%d(); b%d();", level + 1, level + 1)
        printf "__attribute__((noinline)) void a%d(void) { %s }\n", level, body
        printf "__attribute__((noinline)) void b%d(void) { %s }\n", level, body
    }
    print "int main(void) { a1(); b1(); }"
}
