#!/bin/bash
# The patch is the one changed line, whatever git's attributes say of the file and however its text is encoded.
# Exits 0 when the product, taken from PATH, is right.
set -u
top=$(mktemp -d); trap 'rm -rf "$top"' EXIT; cd "$top"; bad=0
want() { [ "$2" = "$3" ] || { echo "$1: got [$2], want [$3]"; bad=1; }; }
body='int f(int n)\n{\n    if (n)\n        return 1; /* \xe9 */\n    return 0;\n}\nint main(void) { return f(0); }\n'
# try NAME ATTRIBUTES FIRST_LINE EXTRA_EDIT: changes only a line that never runs.
try() {
  mkdir "$top/$cc-$1"; cd "$top/$cc-$1"; git init -q .
  echo "$2" >.gitattributes; printf "$3$body" >a.c
  git add .; git -c user.name=t -c user.email=t@example.invalid commit -qm one
  LC_ALL=C sed -i "s/return 1/return 2/; $4" a.c
  profplug --lines $cc a.c -o a && ./a
  profreport --since=HEAD --fail-under-patch=50 >log 2>&1; status=$?
  want "$cc $1" "$status $(grep -o '([0-9]* of [0-9]*)' log)" "1 (0 of 1)"
}
for cc in gcc "$CLANG"; do
  try plain '' '' ''
  try no-diff-attribute 'a.c -diff' '' ''
  try mark-added '' '' '1s/^/\xef\xbb\xbf/'
  try lone-carriage-return '' '/* one\r two */\n' ''
  try working-tree-encoding 'a.c working-tree-encoding=ISO-8859-1' '' ''
done
exit $bad
