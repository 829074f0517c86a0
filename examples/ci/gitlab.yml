# .gitlab-ci.yml. The variable CI_IMAGE names an image with profplug and your build tools.
default:
  image: $CI_IMAGE

workflow:
  rules:
    - if: $CI_MERGE_REQUEST_ID

test:
  parallel: 2
  script:
    - CC="profplug --lines gcc" CXX="profplug --lines g++" cmake -S . -B build
    - cmake --build build
    - ctest --test-dir build -I "$CI_NODE_INDEX,,$CI_NODE_TOTAL"
  # The data is kept when a test fails.
  after_script:
    - profreport build --objects=build --merge="shard-$CI_NODE_INDEX.profplug"
  artifacts:
    when: always
    paths: [shard-*.profplug]

gate:
  needs: [test]
  when: always
  variables:
    GIT_DEPTH: 0
  script:
    - >
      profreport shard-*.profplug --html --gitlab
      --fail-under-line=80 --since="$CI_MERGE_REQUEST_DIFF_BASE_SHA" --fail-under-patch=90
  artifacts:
    when: always
    paths: [profplug-html]
    reports:
      coverage_report:
        coverage_format: cobertura
        path: coverage-gitlab/*.xml
