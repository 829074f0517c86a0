target_sources(test_export PRIVATE ../html/sample.c)
target_link_libraries(test_export PRIVATE m)
