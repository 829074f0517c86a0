# .github/workflows/coverage.yml. The repository variable CI_IMAGE names an image with profplug and your build tools.
name: coverage
on: pull_request

jobs:
  test:
    runs-on: ubuntu-latest
    container: ${{ vars.CI_IMAGE }}
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    env:
      SHARD: ${{ matrix.shard }}
    steps:
      - uses: actions/checkout@v4
      - run: CC="profplug --lines gcc" CXX="profplug --lines g++" cmake -S . -B build
      - run: cmake --build build
      - run: ctest --test-dir build -I "$SHARD,,2"
      # The data is kept when a test fails.
      - run: profreport build --objects=build --merge="shard-$SHARD.profplug"
        if: ${{ !cancelled() }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard-*.profplug

  gate:
    needs: test
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: ${{ vars.CI_IMAGE }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      # In a container, the checkout belongs to another user.
      - run: git config --global --add safe.directory "$PWD"
      - run: >
          profreport shard-*.profplug --html --markdown="$GITHUB_STEP_SUMMARY"
          --fail-under-line=80 --since="origin/$GITHUB_BASE_REF" --fail-under-patch=90
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: profplug-html
