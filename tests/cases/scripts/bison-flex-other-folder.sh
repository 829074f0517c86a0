#!/bin/bash
# Actions of bison and flex count on their own lines, also when the generator ran in another folder and its output was renamed.
# Exits 0 when the product, taken from PATH, is right.
set -u
top=$(mktemp -d); trap 'rm -rf "$top"' EXIT; cd "$top"; bad=0
want() { [ "$2" = "$3" ] || { echo "$1: got [$2], want [$3]"; bad=1; }; }
mkdir -p src/io build/gen
cat >src/io/sum.y <<'C'
%{
int yylex(void); int total;
void yyerror(const char *s) { total = -1; }
%}
%token NUM
%%
all: list { total = $1; };
list: NUM { $$ = $1; }
    | list '+' NUM { $$ = $3 > 5 ? $1 : $1 + $3; }
    | list '-' NUM { $$ = $1 - $3; };
%%
void *yy_scan_string(const char *);
int main(void) { yy_scan_string("1+2+9"); yyparse(); return total != 3; }
C
cat >src/io/sum.l <<'C'
%option noyywrap
%{
#include "sum.h"
%}
%%
[0-9] { yylval = *yytext - '0'; return NUM; }
"#" { return 0; }
. { return *yytext; }
%%
C
bison --header=build/gen/sum.h -o build/gen/y.tab.c src/io/sum.y; mv build/gen/y.tab.c build/gen/parser.c
flex -o build/gen/lexer.c src/io/sum.l
for cc in gcc "$CLANG"; do for o in -O0 -O2; do for from in build; do
  (cd $from; profplug --lines $cc $o $top/build/gen/parser.c $top/build/gen/lexer.c -o $top/a) && ./a
  want "$cc $o in $from .y" "$(profreport --lcov=- --include='*.y' 2>log | grep -E '^(DA|BRF|BRH)' | tr '\n' ' ')" "BRF:2 BRH:2 DA:3,0 DA:7,1 DA:8,1 DA:9,2 DA:10,0 DA:13,1 "
  want "$cc $o in $from .l" "$(profreport --lcov=- --include='*.l' 2>log | grep -E '^DA:[678],' | tr '\n' ' ')" "DA:6,3 DA:7,0 DA:8,2 "
  rm -rf profplug-data
done; done; done
exit $bad
