target_sources(test_coverage PRIVATE ../data/synthetic.c)
target_link_libraries(test_coverage PRIVATE pp_report)
