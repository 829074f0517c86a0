/* However a process or thread begins and ends, its counts are kept once. */
#include "tests/runtime/runtime.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

Test(processes, every_ending_and_fork_keeps_its_counts)
{
    static const struct {
        const char *way;
        int status, work, runs, abnormal;
    } ways[] = {
        {"return", 0, 3, 1, 0},        {"exit", 7, 3, 1, 0},       {"_exit", 7, 3, 1, 0},
        {"_Exit", 7, 3, 1, 0},         {"exit_group", 7, 3, 1, 0}, {"quick_exit", 7, 4, 1, 0},
        {"abort", 134, 3, 1, 1},       {"kill", 137, 3, 1, 1},     {"segv", 139, 3, 1, 1},
        {"failed_exec", 143, 3, 1, 1}, {"execl", 0, 6, 2, 0},      {"execle", 0, 6, 2, 0},
        {"execlp", 0, 6, 2, 0},        {"execvp", 0, 6, 2, 0},     {"daemon", 0, 8, 2, 0},
        {"spawn", 0, 6, 2, 0},         {"fork", 0, 8, 2, 0},       {"_Fork", 0, 8, 2, 0},
        {"syscall", 0, 8, 2, 0},       {"clone", 0, 8, 2, 0},      {"no_descriptors", 0, 8, 2, 0},
    };

    build_app("endings.c", "auto lines", "");
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        int status = ppt_run("rm -rf profplug-data; ulimit -c 0; ./app %s; exit $?", ways[i].way).status;
        json_t *report = ppt_report("");

        PPT_EXPECT_TEXT(ppt_format("%s %d %lld %lld %lld", ways[i].way, status,
                                   ppt_line_count(report, "endings.c", 18), figure(report, "runs.count"),
                                   figure(report, "runs.abnormal")),
                        ppt_format("%s %d %d %d %d", ways[i].way, ways[i].status, ways[i].work, ways[i].runs,
                                   ways[i].abnormal));
    }
}

static void lead_a_group(void *unused)
{
    (void)unused;
    setpgid(0, 0);
}

/* Returns the steps announced. The pipe ends only when every process of the group is dead. */
static long long kill_after(unsigned microseconds)
{
    char *argv[] = {"./app", NULL}, bytes[4096];
    long long announced = 0;
    GPid pid = 0;
    int out = -1;

    cr_assert(g_spawn_async_with_pipes(NULL, argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD, lead_a_group, NULL, &pid,
                                       NULL, &out, NULL, NULL));
    g_usleep(microseconds);
    kill(-pid, SIGKILL);
    for (ssize_t got; (got = read(out, bytes, sizeof bytes)) > 0;)
        announced += got;
    close(out);
    waitpid(pid, NULL, 0);
    return announced;
}

Test(processes, two_hundred_random_kills_lose_no_announced_step)
{
    enum { KILLS = 200, MOST_THREADS = 4 };
    GRand *random = g_rand_new_with_seed(5);
    long long announced = 0;

    build_app("announcer.c", "auto lines", "");
    while (!announced)
        announced = kill_after(20000);
    for (int kills = 1; kills <= KILLS; kills++) {
        announced += kill_after(g_rand_int_range(random, 0, kills % 2 ? 2000 : 12000));

        json_t *report = ppt_report("");
        double most = (double)(announced + (kills + 1) * MOST_THREADS);
        expect_between((double)ppt_entries(report, "step"), (double)announced, most, "entries");
        expect_between((double)ppt_line_count(report, "announcer.c", 8), (double)announced, most,
                       "line count");
        cr_assert(!is_incomplete(report));
        json_decref(report);
    }
}

Test(processes, signals_and_forks_may_land_in_any_slow_path)
{
    static const char *const variables[] = {"",
                                            "PROFPLUG_CONTEXT_MB=1 PROFPLUG_CLOCK=wall PROFPLUG_THREADS=1"};

    build_app("storm.c", "auto lines", "");
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        long long calls = g_ascii_strtoll(ppt_ok("rm -rf profplug-data; %s ./app", variables[i]), NULL, 10);
        json_t *report = ppt_report("");

        PPT_EXPECT_EQ(ppt_entries(report, "go"), calls);
        PPT_EXPECT_EQ(ppt_line_count(report, "storm.c", 19), calls);
        cr_expect(!is_incomplete(report));
    }
}

Test(threads, start_under_their_maker_and_count_to_their_end)
{
    build_app("threads.c", "auto lines", "");
    ppt_ok("./app");

    json_t *report = ppt_report("");
    PPT_EXPECT_EQ(ppt_node_entries(report, "main/start/worker/work"), 1000);
    PPT_EXPECT_EQ(ppt_node_entries(report, "main/start/modern"), 1);
    PPT_EXPECT_EQ(ppt_calls(report, "destroy", "work"), 4 * 3);
    PPT_EXPECT_EQ(ppt_calls(report, "clean", "work"), 1);
    PPT_EXPECT_EQ(ppt_line_count(report, "threads.c", 12), 1013);
    PPT_EXPECT_EQ(ppt_centre_figure(report, "work", "self.bytes"), 10130);
    expect_between(ppt_centre_figure(report, "burn", "inherited.seconds"), 0.05, 0.2,
                   "time after a cancellation");
}

/* One centre's entries in each part that has any, in rising order. */
static char *entries_by(json_t *report, const char *split, const char *name)
{
    json_t *wanted = ppt_centre(report, name), *part = NULL, *own = NULL;
    GString *lines = g_string_new("");
    size_t i = 0, j = 0;

    json_array_foreach (ppt_json(report, ppt_format("by.%s.parts", split)), i, part) {
        json_array_foreach (ppt_json(part, "centres"), j, own) {
            if (ppt_json(report, ppt_format("centres.%lld", figure(own, "centre"))) == wanted &&
                figure(own, "entries"))
                g_string_append_printf(lines, "%lld\n", figure(own, "entries"));
        }
    }
    ppt_write("entries", lines->str);
    return ppt_ok("sort -n entries | xargs echo -n");
}

Test(threads, are_kept_apart_on_request)
{
    build_app("threads.c", "auto", "");
    ppt_ok("PROFPLUG_THREADS=1 ./app");
    PPT_EXPECT_TEXT(entries_by(ppt_report(""), "thread", "work"), "1 103 203 303 403");

    build_app("endings.c", "auto", "");
    ppt_ok("rm -r profplug-data; PROFPLUG_THREADS=1 ./app fork");
    PPT_EXPECT_TEXT(entries_by(ppt_report(""), "process", "work"), "1 1");
}

Test(processes, mpi_ranks_are_kept_apart)
{
    build_app("ranks.c", "auto", "$(pkg-config --cflags --libs ompi-c)");
    for (int job = 0; job < 2; job++)
        ppt_ok("mpirun.openmpi --allow-run-as-root --oversubscribe --mca btl self,vader -n 3 ./app");
    PPT_EXPECT_TEXT(entries_by(ppt_report(""), "rank", "work"), "20 40 60");
}

Test(threads, a_fiber_may_change_threads)
{
    build_app("fibers.c", "auto", "");
    ppt_ok("./app");

    json_t *report = ppt_report("");
    PPT_EXPECT_EQ(ppt_calls(report, "body", "even"), 100);
    PPT_EXPECT_EQ(ppt_calls(report, "body", "odd"), 100);
    PPT_EXPECT_EQ(ppt_calls(report, "carrier", "even"), 20);
}

static void expect_regions(const char *top, int runs)
{
    json_t *report = ppt_report("");

    PPT_EXPECT_EQ(ppt_node_entries(report, ppt_format("%s/first/one", top)), 3 * runs);
    PPT_EXPECT_EQ(ppt_node_entries(report, ppt_format("%s/second/two", top)), 3000 * runs);
    PPT_EXPECT_EQ(ppt_node_entries(report, ppt_format("%s/third/three", top)), 3 * runs);
}

Test(threads, openmp_regions_run_under_the_stack_that_began_them)
{
    const struct ppt_compiler *gcc = ppt_gcc();

    ppt_build(gcc, "-O2", "auto", ppt_format("%s -fopenmp -o app", sample("regions.c")));
    ppt_ok("./app");
    expect_regions("main/regions", 1);

    /* Here libgomp is outside the global scope, and the runtime inside it. */
    ppt_build(gcc, "-O2", "auto", "regions.c -fopenmp -shared -fPIC -o regions.so");
    ppt_build(gcc, "-O2", "auto", ppt_format("%s -o host", sample("host.c")));
    ppt_ok("rm -r profplug-data; ./host ./regions.so regions keep");
    expect_regions("main/use/regions", 2);
}
