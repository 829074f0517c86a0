#!/bin/bash
# A condition's text is right in a Latin-1 source that the compiler converts, and after doubled carriage returns.
# Exits 0 when the product, taken from PATH, is right.
set -u
top=$(mktemp -d); trap 'rm -rf "$top"' EXIT; cd "$top"; bad=0
want() { [ "$2" = "$3" ] || { echo "$1: got [$2], want [$3]"; bad=1; }; }
texts() { profreport --xml=- | sed -n 's/.*<branch text="\([^"]*\)" outcome="true".*/\1/p' | tr '\n' ';'; }
printf 'int main(int n, char **v)\n{\n    const char *s = "\xe4\xf6\xfc\xdf"; if (n == 7 || n == 8) return *s;\n    return 0;\n}\n' >latin.c
profplug --lines gcc -finput-charset=ISO-8859-1 latin.c -o a && ./a; want "gcc, converted" "$(texts)" "n == 7;n == 8;"
printf 'int main(int n, char **v) {\r\r\n    if (n == 7)\r\r\n        return 1;\r\r\n    return 0; }\r\r\n' >ends.c
for cc in gcc "$CLANG"; do
  rm -rf profplug-data; profplug --lines $cc ends.c -o a && ./a; want "$cc, doubled carriage returns" "$(texts)" "n == 7;"
done
exit $bad
