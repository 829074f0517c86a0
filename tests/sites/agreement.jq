# Compares the coverage in two JSON reports, read with --slurp. What only one of them has is a difference.
def lines: [.coverage.files[] | .path as $path | .lines[] | {key: "\($path):\(.line)", value: .count}];

def outcomes(value):
  [.coverage.files[] | .path as $path | .lines[] | .line as $line | .branches // [] | to_entries[]
   | {key: "\($path):\($line) outcome \(.key + 1)", value: (.value | value)}];

def compare(entries):
  map(entries | from_entries) as [$a, $b]
  | ($a + $b | keys_unsorted) as $all
  | {total: ($all | length), differences: [$all[] | select($a[.] != $b[.]) | "\(.): \($a[.]) against \($b[.])"]};

{lines: compare(lines), outcomes: compare(outcomes(.count)), texts: compare(outcomes("\(.text) is \(.outcome)"))}
