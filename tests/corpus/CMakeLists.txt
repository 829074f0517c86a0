add_test(NAME corpus-rules COMMAND /usr/bin/python3 -B -m unittest WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
