target_sources(test_profile PRIVATE ../data/synthetic.c)
target_link_libraries(test_profile PRIVATE pp_report)
