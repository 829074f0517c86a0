add_test(NAME corpus-rules COMMAND /usr/bin/python3 -B -m unittest WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

# It needs no network. Much of its time goes to unpacking GCC's tests.
if("gcc" IN_LIST PROFPLUG_COMPILERS AND "clang" IN_LIST PROFPLUG_COMPILERS)
  add_test(NAME corpus-sample
           COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/main.py --build ${PROJECT_BINARY_DIR}
                   --work ${PROJECT_BINARY_DIR}/corpus --jobs 1 --sample 8 "c/gcc.c-torture/execute/*" c++ fortran)
endif()
