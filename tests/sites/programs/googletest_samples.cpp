// googletest and those of its samples that share a main, as one file.
#include "src/gtest-all.cc"
#include "src/gtest_main.cc"

#include "samples/sample1.cc"
#include "samples/sample1_unittest.cc"
#include "samples/sample2.cc"
#include "samples/sample2_unittest.cc"
#include "samples/sample3_unittest.cc"
#include "samples/sample4.cc"
#include "samples/sample4_unittest.cc"
#include "samples/sample6_unittest.cc"

// These reuse names of the others.
namespace fixtures
{
#include "samples/sample5_unittest.cc"
}
namespace parameters
{
#include "samples/sample7_unittest.cc"
}
namespace combinations
{
#include "samples/sample8_unittest.cc"
}
