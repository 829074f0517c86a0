#!/bin/bash
# actionlint accepts the recipe for GitHub Actions.
actionlint=$SOURCE/build-consumers/bin/actionlint
[ -x "$actionlint" ] || { echo "actionlint is missing; run scripts/install-consumers"; exit 77; }
"$actionlint" "$SOURCE/examples/ci/github.yml"
