#!/bin/bash
# actionlint accepts the recipe for GitHub Actions.
actionlint=$SOURCE/build-consumers/bin/actionlint
[ -x "$actionlint" ] || command -v micromamba >/dev/null || { echo "actionlint comes from conda-forge, and micromamba is not installed"; exit 77; }
[ -x "$actionlint" ] || { echo "actionlint is missing; run scripts/install-consumers"; exit 77; }
"$actionlint" "$SOURCE/examples/ci/github.yml"
