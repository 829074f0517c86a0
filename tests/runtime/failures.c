/* Whatever the system refuses, the program runs on, and its counts are right or known not to be. */
#include "tests/runtime/runtime.h"

#include <sys/syscall.h>

enum { MOST_SYSCALLS = 1024, FOR_EVER = 1000000 };

static void build_saboteur(void)
{
    ppt_ok("%s -O1 -pthread %s -o saboteur", ppt_any_compiler()->cc, sample("saboteur.c"));
    if (ppt_run("./saboteur -1 0 0 /bin/true").status == 77)
        PPT_SKIP("seccomp cannot pass system calls to a supervisor here");
}

static int calls_of(int number)
{
    return (int)g_ascii_strtoll(ppt_ok("grep -cx %d calls || true", number), NULL, 10);
}

/* The folder starts with one finished run in it, so that there is something to settle. */
static void sabotage(int number, int first, int last)
{
    const char *what = ppt_format("system call %d failing from its use %d to %d", number, first, last);
    struct ppt_result run = ppt_run("rm -r profplug-data; cp -r earlier profplug-data; "
                                    "PROFPLUG_HEAP=1 ./saboteur %d %d %d ./app",
                                    number, first, last);

    cr_expect(run.status == 0 && g_str_equal(run.out, "errno 1\nchild 3, mask 1 0\n"), "%s: status %d, %s%s",
              what, run.status, run.out, run.err);

    struct ppt_result read = ppt_run("profreport --json=- profplug-data");
    cr_assert_eq(read.status, 0, "%s: %s", what, read.err);

    json_t *report = ppt_parse_json(read.out);
    bool exact = ppt_entries(report, "leaf") == 26 && ppt_line_count(report, "victim.c", 14) == 26 &&
                 ppt_centre_figure(report, "leaf", "self.bytes") == 260;
    cr_expect(exact || is_incomplete(report) || (last == FOR_EVER && strstr(run.err, "incomplete")),
              "%s: counts were lost in silence", what);
    json_decref(report);
}

Test(failures, each_system_call_and_mapping_may_fail_once_or_for_good)
{
    /* Each use of the lock makes two of these. */
    enum { MASKS_TRIED = 16 };
    int uses[MOST_SYSCALLS] = {0};

    build_saboteur();
    build_app("victim.c", "auto lines", "");
    ppt_ok("./app && cp -r profplug-data earlier && PROFPLUG_HEAP=1 ./saboteur -1 0 0 ./app");
    for (char **line = g_strsplit(ppt_read("calls"), "\n", -1); **line; line++)
        uses[g_ascii_strtoll(*line, NULL, 10) % MOST_SYSCALLS]++;
    cr_assert(uses[SYS_mmap] >= 10 && uses[SYS_mremap] >= 4 && uses[SYS_ftruncate] >= 3);

    for (int use = 1; use <= uses[SYS_rt_sigprocmask]; use += uses[SYS_rt_sigprocmask] / MASKS_TRIED | 1)
        sabotage(SYS_rt_sigprocmask, use, use);
    sabotage(SYS_rt_sigprocmask, 1, FOR_EVER);
    uses[SYS_rt_sigprocmask] = 0;
    for (int number = 0; number < MOST_SYSCALLS; number++) {
        for (int use = 1; use <= uses[number]; use++) {
            sabotage(number, use, use);
            if (use == 1 || number == SYS_mmap || number == SYS_mremap)
                sabotage(number, use, FOR_EVER);
        }
    }
}

Test(failures, a_file_system_that_is_not_known_to_be_local_is_flushed)
{
    build_saboteur();
    build_app("endings.c", "auto lines", "");
    ppt_ok("./saboteur %d 1 1 ./app return", SYS_statfs);
    PPT_EXPECT_EQ(calls_of(SYS_msync), 1);
    ppt_run("./saboteur %d 1 1 ./app _exit", SYS_statfs);
    PPT_EXPECT_EQ(calls_of(SYS_msync), 1);
    cr_expect_geq(calls_of(SYS_fdatasync), 1, "the totals, before the file that they replace goes");

    ppt_ok("d=$(mktemp -d -p /dev/shm); PROFPLUG_DIR=$d ./saboteur -1 0 0 ./app return; rm -r $d");
    PPT_EXPECT_EQ(calls_of(SYS_msync), 0);
}
