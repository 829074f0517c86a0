target_sources(test_html PRIVATE ../data/synthetic.c)
target_link_libraries(test_html PRIVATE pp_report)
