/* Random programs, tests and edits, against a count that is made here from their model, without any lexing.
 * A function is a list of steps of this form, with a random space, line break or comment at each gap:
 *
 *     if (n > LOW && n < HIGH) sum += add(LEFT, RIGHT);
 */
#include "tests/coverage/sample.h"

#include <math.h>

enum { SEEDS = 10, FILES = 2, STEPS = 7, RUNS = 2, LARGEST_N = 10, MOST_LINES = 128, CUTS = 4 };
enum number { LOW, HIGH, LEFT, RIGHT, NUMBERS };
enum edit { CHANGE_LOW, CHANGE_HIGH, CHANGE_LEFT, CHANGE_RIGHT, INSERT, DELETE, REFORMAT, KEEP, EDITS };

struct step {
    int numbers[NUMBERS];
    guint32 layout;
    enum edit edit;
};

struct file {
    struct step steps[STEPS];
    int runs[RUNS]; /* the values of n */
};

struct tally {
    int hit, total;
};

struct counts {
    struct tally line, branch, patch;
};

struct writer {
    GString *text;
    int line;
    struct {
        bool coverable, ran, changed, change_missed;
    } lines[MOST_LINES];
};

static void count(struct tally *tally, bool hit)
{
    tally->hit += hit;
    tally->total++;
}

static void put(struct writer *writer, const char *text)
{
    g_string_append(writer->text, text);
    for (; *text; text++)
        writer->line += *text == '\n';
}

static void put_gap(struct writer *writer, GRand *layout)
{
    static const char *const gaps[] = {" ", " ", "\n    ", " /* ); */ ", " // it's {\n\t", "\r\n"};
    put(writer, gaps[g_rand_int_range(layout, 0, G_N_ELEMENTS(gaps))]);
}

static void start_site(struct writer *writer, bool ran, bool changed)
{
    writer->lines[writer->line].coverable = true;
    writer->lines[writer->line].ran |= ran;
    writer->lines[writer->line].changed |= changed;
    writer->lines[writer->line].change_missed |= changed && !ran;
}

/* The step's index makes each number's text unique, so there is one way to tell what changed. */
static void put_step(struct writer *writer, const struct file *file, int index, bool old,
                     struct tally *branches)
{
    const struct step *step = &file->steps[index];
    g_autoptr(GRand) layout = g_rand_new_with_seed(step->layout + (old && step->edit % 2 == REFORMAT % 2));
    const char *numbers[NUMBERS];
    for (int i = 0; i < NUMBERS; i++)
        numbers[i] = ppt_format("%d + 0 * %d", step->numbers[i] + (old && (int)step->edit == i), index);
    bool low[2] = {false, false}, high[2] = {false, false};
    for (int i = 0; i < RUNS; i++) {
        low[file->runs[i] > step->numbers[LOW]] = true;
        high[file->runs[i] < step->numbers[HIGH]] |= file->runs[i] > step->numbers[LOW];
    }
    for (int value = 0; value < 2; value++) {
        count(branches, low[value]);
        count(branches, high[value]);
    }

    start_site(writer, true, step->edit == INSERT || step->edit == CHANGE_LOW);
    put(writer, "if (n >");
    put_gap(writer, layout);
    put(writer, ppt_format("%s &&", numbers[LOW]));
    put_gap(writer, layout);
    start_site(writer, low[true], step->edit == INSERT || step->edit == CHANGE_HIGH);
    put(writer, "n <");
    put_gap(writer, layout);
    put(writer, ppt_format("%s)", numbers[HIGH]));
    put_gap(writer, layout);
    start_site(writer, high[true],
               step->edit == INSERT || step->edit == CHANGE_LEFT || step->edit == CHANGE_RIGHT);
    put(writer, ppt_format("sum += add(%s,", numbers[LEFT]));
    put_gap(writer, layout);
    put(writer, ppt_format("%s);", numbers[RIGHT]));
    put_gap(writer, layout);
}

static void write_file(const struct file *file, int number, bool old, struct counts *counts)
{
    struct writer writer = {.text =
                                g_string_new("int atoi(const char *), sum;\n#define add(a, b) (a + b)\n")};
    start_site(&writer, true, false);
    put(&writer, "int main(int argc, char **argv) { int n = atoi(argv[argc - 1]);\n");
    for (int i = 0; i < STEPS; i++)
        if (file->steps[i].edit != (old ? INSERT : DELETE))
            put_step(&writer, file, i, old, &counts->branch);
    ppt_write(ppt_format("%d.c", number), ppt_format("%s\n}\n", writer.text->str));

    for (int i = 0; i < MOST_LINES; i++) {
        if (writer.lines[i].coverable)
            count(&counts->line, writer.lines[i].ran);
        if (writer.lines[i].changed)
            count(&counts->patch, !writer.lines[i].change_missed);
    }
}

static struct file random_file(GRand *random)
{
    struct file file;
    for (int i = 0; i < RUNS; i++)
        file.runs[i] = g_rand_int_range(random, 0, LARGEST_N);
    for (struct step *step = file.steps; step < file.steps + STEPS; step++) {
        for (int i = 0; i < NUMBERS; i++)
            step->numbers[i] = g_rand_int_range(random, 0, LARGEST_N);
        step->layout = g_rand_int(random);
        step->edit = g_rand_int_range(random, 0, EDITS);
    }
    return file;
}

/* Commits the old texts, and runs each new one as a program with its own data. */
static struct counts measure(GRand *random, const struct ppt_compiler *compiler)
{
    struct file files[FILES];
    struct counts counts = {0};
    ppt_ok("rm -rf .git ./*");
    for (int i = 0; i < FILES; i++) {
        files[i] = random_file(random);
        write_file(&files[i], i, true, &(struct counts){0});
    }
    sample_commit();
    for (int i = 0; i < FILES; i++) {
        write_file(&files[i], i, false, &counts);
        ppt_build(compiler, i % 2 ? "-O2" : "-O0", "lines", ppt_format("%d.c -o app%d", i, i));
        for (int run = 0; run < RUNS; run++)
            ppt_ok("PROFPLUG_DIR=data%d-%d ./app%d %d", i, run, i, files[i].runs[run]);
    }
    ppt_ok("git diff -U%d > change && profreport --merge=all", g_rand_int_range(random, 0, 4));
    return counts;
}

static char *gate(const char *name, struct tally tally, int hundredths_more)
{
    return ppt_format("--fail-under-%s=%.2f", name,
                      (floor(10000.0 * tally.hit / tally.total) + hundredths_more) / 100);
}

static void expect_no_pass(const char *arguments, const char *after)
{
    cr_expect_neq(ppt_run("profreport %s", arguments).status, 0, "profreport %s passes after %s", arguments,
                  after);
}

/* What is left of a patch that is cut where a hunk or a file ends is a patch, and so is not tried. */
static void cut_patch(GRand *random, const char *failing)
{
    const char *patch = ppt_read("change");
    for (int i = 0; i < CUTS; i++) {
        const char *end = patch + g_rand_int_range(random, 1, (gint32)strlen(patch) - 1);
        const char *next = strchr(end - 1, '\n') + 1;
        if (!*next || g_str_has_prefix(next, "@@") || g_str_has_prefix(next, "diff "))
            continue;
        ppt_write("cut", g_strndup(patch, end - patch));
        expect_no_pass(ppt_format("--patch=cut %s", failing), ppt_format("a cut at byte %td", end - patch));
    }
}

static void spoil_inputs(GRand *random, const char *failing)
{
    ppt_ok("head -c $(($(stat -c %%s all) * %d / 100)) all > cut", g_rand_int_range(random, 0, 100));
    expect_no_pass(ppt_format("cut --since=HEAD %s", failing), "cutting the data");
    expect_no_pass(ppt_format("data?-0 --since=HEAD %s", failing), "dropping runs");
    const int file = g_rand_int_range(random, 0, FILES);
    expect_no_pass(ppt_format("data%d-? --objects=. --since=HEAD %s", file, failing),
                   "dropping a program's data");
    ppt_ok("cp %d.c kept && echo 'int more;' >> %d.c", file, file);
    expect_no_pass(ppt_format("--since=HEAD %s", failing), "an edit");
    ppt_ok("mv kept %d.c", file);
}

Test(properties, a_gate_passes_exactly_when_an_independent_count_says_so)
{
    const struct ppt_compiler *compiler = ppt_any_compiler();
    for (guint32 seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        compiler = compiler[1].name ? compiler + 1 : ppt_any_compiler();
        const struct counts counts = measure(random, compiler);
        const struct tally tallies[] = {counts.line, counts.branch, counts.patch};
        static const char *const names[] = {"line", "branch", "patch"};

        for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
            const char *change = seed % 2 ? "--since=HEAD" : "--patch=change";
            const struct ppt_result result =
                ppt_run("profreport %s %s", change, gate(names[i], tallies[i], 0));
            const char *figure = ppt_format("(%d of %d), at least", tallies[i].hit, tallies[i].total);
            cr_expect(result.status == 0 && strstr(result.out, figure), "seed %u: %s is not %s: %s%s", seed,
                      names[i], figure, result.out, result.err);
            if (tallies[i].hit == tallies[i].total)
                continue;
            expect_status(1, ppt_format("%s %s", change, gate(names[i], tallies[i], 1)));
            spoil_inputs(random, gate(names[i], tallies[i], 1));
        }
        if (counts.patch.hit < counts.patch.total)
            cut_patch(random, gate("patch", counts.patch, 1));
        expect_no_pass("data0-? --baseline=all --ratchet=100", "dropping a program's data");
    }
}
