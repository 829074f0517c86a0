/* Programs that start before the runtime, or have stacks and signals of their own. */
#include "tests/runtime/runtime.h"

/* The host calls burn() in each of three threads, and prints nothing. */
static void expect_sampled_in(const char *host)
{
    ppt_build(ppt_any_compiler(), "-O1", "auto lines",
              ppt_format("%s -shared -fPIC -o burner.so", sample("burner.c")));
    PPT_EXPECT_TEXT(ppt_ok("%s 2>&1", host), "");

    json_t *report = ppt_report("");
    PPT_EXPECT_EQ(ppt_entries(report, "burn"), 3);
    cr_expect_gt(ppt_centre_figure(report, "burn", "inherited.ticks"), 0);
    cr_expect(!is_incomplete(report));
}

Test(hosts, go_runs_ticks_on_its_signal_stacks)
{
    ppt_ok("CGO_ENABLED=1 GOCACHE=\"$PREFIX/tests/go-cache\" go build -o host %s", sample("host.go"));
    expect_sampled_in("./host");
}

Test(hosts, python_keeps_its_timers_and_fault_handler)
{
    ppt_write("host.py", "import ctypes, faulthandler, signal, threading\n"
                         "faulthandler.enable()\nalarms = []\n"
                         "signal.signal(signal.SIGPROF, lambda *_: alarms.append(1))\n"
                         "signal.setitimer(signal.ITIMER_PROF, 0.001, 0.001)\n"
                         "burn = ctypes.CDLL('./burner.so').burn\nthreading.stack_size(65536)\n"
                         "threads = [threading.Thread(target=burn) for _ in range(2)]\n"
                         "for thread in threads: thread.start()\nburn()\n"
                         "for thread in threads: thread.join()\n"
                         "signal.setitimer(signal.ITIMER_PROF, 0)\nassert alarms\n");
    expect_sampled_in("/usr/bin/python3 host.py");
}

Test(hosts, a_jvm_keeps_its_stack_overflows_and_null_checks)
{
    expect_sampled_in(
        ppt_format("env -u JAVA_TOOL_OPTIONS java -XX:TieredStopAtLevel=1 %s", sample("Host.java")));
}

Test(hosts, a_signal_stack_is_used_unless_it_is_too_small)
{
    static const char *const flags[] = {"", "-static"};

    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        build_app("signal_stack.c", "auto", ppt_format("%s %s", sample("burner.c"), flags[i]));
        PPT_EXPECT_TEXT(ppt_ok("./app 65536"), "used\n");
        PPT_EXPECT_TEXT(ppt_ok("rm -r profplug-data; ./app 2048"), "unused\n");
        cr_expect_gt(ppt_centre_figure(ppt_report(""), "burn", "inherited.ticks"), 0);
    }
}

Test(start_up, hooks_work_before_and_after_the_run_and_leave_dlerror_alone)
{
    const struct ppt_compiler *cc = ppt_gcc();

    ppt_ok("%s -O1 -fno-builtin -shared -fPIC %s -o libearly.so", cc->cxx, sample("early.cpp"));
    ppt_write("a.c", "#include <dlfcn.h>\n#include <stdio.h>\n#include <stdlib.h>\nvoid link_me(void);\n"
                     "static void first(void) { free(malloc(3)); }\n"
                     "__attribute__((section(\".preinit_array\"), used)) static void (*hook)(void) = first;\n"
                     "int main(void) { link_me(); fputs(dlerror(), stderr); }\n");
    ppt_build(cc, "-O1", "auto", "-fno-builtin a.c ./libearly.so -o app");
    PPT_EXPECT_HAS(ppt_ok("PROFPLUG_HEAP=1 ./app 2>&1"), "absent_name");

    json_t *report = ppt_report("");
    PPT_EXPECT_EQ(figure(report, "heap.leaked_bytes"), 0);
    /* The 71 KiB that libstdc++ sets aside are not among them. */
    expect_between(ppt_number(report, "heap.peak_bytes"), 700, 3000, "the peak");
    expect_between(ppt_number(report, "total.bytes"), 793, 3000, "the total");
}

static void expect_quiet_under(const struct ppt_compiler *cc, const char *flags)
{
    /* A Clang may be installed without these libraries. */
    if (ppt_run("%s %s steps.c -o plain", cc->cc, flags).status) {
        cr_expect(cc->family == PPT_CLANG && cc->major != 14, "%s cannot link with %s", cc->name, flags);
        return;
    }
    ppt_build(cc, "-O1", "auto lines", ppt_format("steps.c %s -o app", flags));
    /* Older sanitizers cannot cope with the address randomisation of newer kernels. */
    PPT_EXPECT_TEXT(ppt_ok("rm -rf profplug-data; PROFPLUG_HEAP=1 setarch -R ./app 2>&1"), "");
    PPT_EXPECT_EQ(ppt_entries(ppt_report(""), "work"), 4);
}

Test(start_up, comes_after_any_sanitizer)
{
    static const char *const shared[] = {"address", "undefined", "thread", "leak"};

    sample("steps.c");
    PPT_EACH_COMPILER (cc) {
        for (size_t i = 0; i < G_N_ELEMENTS(shared); i++)
            expect_quiet_under(cc, ppt_format("-fsanitize=%s", shared[i]));
        if (cc->family == PPT_CLANG) {
            expect_quiet_under(cc, "-fsanitize=memory");
            expect_quiet_under(cc, "-fsanitize=safe-stack");
        } else {
            expect_quiet_under(cc, "-fsanitize=undefined -static-libubsan");
        }
    }
}

Test(start_up, a_fuzz_target_is_counted)
{
    static const char *const sanitizers[] = {"fuzzer", "fuzzer,address,undefined"};

    ppt_write("a.c", "int LLVMFuzzerTestOneInput(const char *data, unsigned long size) { return 0; }\n");
    for (size_t i = 0; i < G_N_ELEMENTS(sanitizers); i++) {
        ppt_build(ppt_clang(), "-O1", "auto lines", ppt_format("a.c -fsanitize=%s -o app", sanitizers[i]));
        ppt_ok("rm -rf profplug-data; setarch -R ./app -runs=500");
        cr_expect_geq(ppt_entries(ppt_report(""), "LLVMFuzzerTestOneInput"), 500);
    }
}
