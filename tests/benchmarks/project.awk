# Writes one test program of ten 1,000-line sources into the folder p<program>.
BEGIN {
    folder = "p" program
    system("mkdir -p " folder)
    for (unit = 0; unit < 10; unit++) {
        file = folder "/unit" unit ".c"
        for (step = 0; step < 100; step++) {
            print "int p" program "_u" unit "_s" step "(int n)\n{" >file
            print "    int sum = n;\n    for (int i = 0; i < n % 4; i++)\n        sum += i;" >file
            print "    if (sum > " step " && n != 3)\n        sum -= " step ";" >file
            print "    return " (step % 10 ? "p" program "_u" unit "_s" (step - 1) "(sum)" : "sum") ";\n}\n" >file
        }
        close(file)
    }
    file = folder "/main.c"
    for (unit = 0; unit < 10; unit++)
        for (step = 9; step < 100; step += 10) {
            print "int p" program "_u" unit "_s" step "(int);" >file
            body = body "    p" program "_u" unit "_s" step "(n);\n"
        }
    print "int main(int argc, char **argv)\n{\n    int n = argv[argc - 1][0];\n" body "}" >file
}
