#!/bin/bash
# Flags that change how code is generated give the right counts, make the code unknown, or are refused by name.
set -u
top=$(mktemp -d); trap 'rm -rf "$top"' EXIT; cd "$top"; bad=0
want() { [ "$2" = "$3" ] || { echo "$1: got [$2], want [$3]"; bad=1; }; }
counts() { rm -rf profplug-data; ./a; profreport --lcov=- | grep -E '^(DA|BRH)' | tr '\n' ' '; }
cat >a.c <<'C'
int odd;
int main(int n, char **v)
{
    for (int i = 0; i < 100; i++)
        if (i & n)
            odd++;
    return odd != 50;
}
C
cp a.c b.cpp
right="BRH:4 DA:2,1 DA:4,101 DA:5,100 DA:6,50 DA:7,1 "
measured="profplug --auto-top --lines"

for trainer in "" "$measured"; do
  rm -f ./*.gcda; $trainer gcc -O2 -fprofile-generate a.c -o a && ./a
  $measured gcc -O2 -Werror -fprofile-use a.c -o a
  want "-fprofile-use, trained by [$trainer]" "$(counts)" "$right"
done
for flag in -g3 --coverage -fsanitize=address -ftrack-macro-expansion=0; do for source in "gcc a.c" "g++ b.cpp"; do
  rm -f a ./*.gcda; $measured $source -O2 $flag -o a
  want "$source $flag" "$(ASAN_OPTIONS=detect_leaks=0 counts)" "$right"
done; done

for cc in gcc "$CLANG"; do
  $measured $cc -fsplit-stack -c a.c 2>log; want "$cc -fsplit-stack" "$? $(grep -c 'profplug.*-fsplit-stack' log)" "1 1"
done

printf 'int x;\nint main(void)\n{\n    __transaction_atomic { x++; }\n    return x - 1;\n}\n' >tm.c
$measured gcc -fgnu-tm tm.c -o a 2>log; rm -rf profplug-data; ./a
want "-fgnu-tm: unknown lines" "$(profreport --json=- | jq -c '[.coverage.files[0].lines[] | select(.unknown) | .line]')" "[2,4,5]"
exit $bad
