/* What the tests share.
 *
 *     Test(calls, are_counted)
 *     {
 *         ppt_write("a.c", "void f(void) {}\nint main(void) { f(); f(); }\n");
 *         PPT_EACH_BUILD (cc, level) {
 *             json_t *report = ppt_measure(cc, level, "auto lines", "a.c");
 *             PPT_EXPECT_EQ(ppt_calls(report, "main", "f"), 2);
 *         }
 *     }
 *
 * Each test is a process of its own, so nothing returned here needs freeing. A function that cannot do its
 * job ends the test as failed.
 */
#ifndef PPT_SUPPORT_H
#define PPT_SUPPORT_H

#include <criterion/criterion.h>
#include <criterion/logging.h>
#include <glib.h>
#include <jansson.h>
#include <libxml/tree.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Files and commands */

/* The test's own folder, which is its working directory from the first use of any function here. It is
 * removed afterwards, unless PPT_KEEP is set. */
const char *ppt_scratch(void);

/* The build folder, which is laid out like an installation, and the top of the source tree. */
const char *ppt_prefix(void);
const char *ppt_source(void);

char *ppt_format(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Makes the folders on the way. */
void ppt_write(const char *path, const char *text);
char *ppt_read(const char *path);
bool ppt_exists(const char *path);

/* A command that commits what is staged, whatever the user's git settings. */
#define PPT_COMMIT                                                                                           \
    "git -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false commit -qm change"

struct ppt_result {
    int status; /* 128 + N after signal N */
    char *out;
    char *err;
};

/* Runs a bash command line. profreport and profplug are on its PATH, $PREFIX and $SOURCE are ppt_prefix() and
 * ppt_source(), and no PROFPLUG_ variable comes in from outside the test. */
struct ppt_result ppt_run(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The same, for a command that must succeed. Returns its standard output. */
char *ppt_ok(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Expectations that print both values, and the build that was made last */

#define PPT_EXPECT_EQ(actual, expected) ppt_expect_eq(actual, expected, #actual, __FILE__, __LINE__)
#define PPT_EXPECT_TEXT(actual, expected) ppt_expect_text(actual, expected, #actual, __FILE__, __LINE__)
#define PPT_EXPECT_HAS(text, part) ppt_expect_part(text, part, true, __FILE__, __LINE__)
#define PPT_EXPECT_LACKS(text, part) ppt_expect_part(text, part, false, __FILE__, __LINE__)

void ppt_expect_eq(long long actual, long long expected, const char *what, const char *file, int line);
void ppt_expect_text(const char *actual, const char *expected, const char *what, const char *file, int line);
void ppt_expect_part(const char *text, const char *part, bool wanted, const char *file, int line);

/* Ends the test as skipped, and prints the reason. */
#define PPT_SKIP(...)                                                                                        \
    do {                                                                                                     \
        cr_log_warn("%s/%s is skipped: %s", criterion_current_suite->name, criterion_current_test->name,     \
                    ppt_format(__VA_ARGS__));                                                                \
        cr_skip_test(__VA_ARGS__);                                                                           \
    } while (0)

/* Compilers */

enum ppt_family { PPT_GCC, PPT_CLANG };

struct ppt_compiler {
    const char *name; /* its back end's: gcc-12.2.0, clang-14 */
    const char *cc;
    const char *cxx;     /* NULL if it is not installed */
    const char *fortran; /* likewise */
    enum ppt_family family;
    int major;
};

/* Those with a back end in this build; ends with a NULL name. PPT_ONLY=A,B keeps the names that hold A or B.
 * PPT_TARGET=TRIPLE takes the cross GCCs for it in place of the native ones. */
const struct ppt_compiler *ppt_compilers(void);

/* The first of the list, or of its family. The test is skipped if there is none. */
const struct ppt_compiler *ppt_any_compiler(void);
const struct ppt_compiler *ppt_gcc(void);
const struct ppt_compiler *ppt_clang(void);

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names to declare
#define PPT_EACH_COMPILER(cc) for (const struct ppt_compiler *cc = ppt_any_compiler(); cc->name; cc++)
#define PPT_EACH_LEVEL(level)                                                                                \
    for (const char *const *each = (const char *const[]){"-O0", "-O2", NULL}, *level; (level = *each); each++)
#define PPT_EACH_BUILD(cc, level)                                                                            \
    PPT_EACH_COMPILER (cc)                                                                                   \
        PPT_EACH_LEVEL (level)
// NOLINTEND(bugprone-macro-parentheses)

/* The C, C++ or Fortran driver, by the suffixes of the files among the arguments. */
const char *ppt_driver(const struct ppt_compiler *compiler, const char *arguments);

/* PPT_GCC_FLAGS or PPT_CLANG_FLAGS, which choose another target; $PPT_EMULATOR then runs the program. */
const char *ppt_target_flags(const struct ppt_compiler *compiler);

/* The flags that load the plugin with keys such as "auto-top skip=f*", and those that link the runtime. */
char *ppt_plugin_flags(const char *keys);
char *ppt_link_flags(void);

/* Compiles with the plugin. The arguments are shell words, such as "a.c b.c -o app". The runtime is linked
 * unless they hold -c, -S, -E or -fsyntax-only. */
struct ppt_result ppt_try_build(const struct ppt_compiler *compiler, const char *level, const char *keys,
                                const char *arguments);
void ppt_build(const struct ppt_compiler *compiler, const char *level, const char *keys,
               const char *arguments);

/* The compiler, level and keys of the last build, for messages. */
const char *ppt_last_build(void);

/* Removes profplug-data, builds ./app from the arguments, runs it, and returns its report. */
json_t *ppt_measure(const struct ppt_compiler *compiler, const char *level, const char *keys,
                    const char *arguments);

/* The JSON report
 *
 * A centre is named by its name, by its signature, or by its name without scope and template arguments.
 * Figures are summed over all that match, and are 0 if none does.
 */

/* Runs profreport --json=- with further arguments. */
json_t *ppt_report(const char *arguments);
json_t *ppt_parse_json(const char *text);

/* Follows keys and indexes, as in "coverage.files.0.path". NULL if nothing is there. */
json_t *ppt_json(json_t *value, const char *path);

/* The number at the path, which must be there. */
double ppt_number(json_t *value, const char *path);

char *ppt_short_name(const char *name);

/* The first centre of that name, or NULL. */
json_t *ppt_centre(json_t *report, const char *name);

/* The short names of the centres that were entered, sorted, between spaces, less MAIN. */
char *ppt_entered(json_t *report);

long long ppt_entries(json_t *report, const char *name);
long long ppt_calls(json_t *report, const char *caller, const char *callee);

/* A figure such as "self.bytes", of a centre or of a tree node such as "main/f/g". */
double ppt_centre_figure(json_t *report, const char *name, const char *figure);
double ppt_node_figure(json_t *report, const char *node, const char *figure);
long long ppt_node_entries(json_t *report, const char *node);

/* Entries of a centre that were folded into a node. */
long long ppt_folded(json_t *report, const char *node, const char *name);

/* A file's coverage, by its path in the report, or NULL. */
json_t *ppt_file(json_t *report, const char *path);

#define PPT_NOT_COVERABLE (-1)
long long ppt_line_count(json_t *report, const char *path, int line);
bool ppt_line_is_unknown(json_t *report, const char *path, int line);

/* The counts of a line's branch outcomes in the report's order, as in "2 0 1 1"; "" if it has none. */
char *ppt_branches(json_t *report, const char *path, int line);

/* A function's count in the coverage, or PPT_NOT_COVERABLE. */
long long ppt_function_count(json_t *report, const char *path, const char *name);

/* XML and HTML */

xmlDoc *ppt_xml(const char *path);
xmlDoc *ppt_html(const char *path);

/* An XPath expression's value, converted as by string() and by number(). */
char *ppt_xpath(xmlDoc *document, const char *format, ...) G_GNUC_PRINTF(2, 3);
double ppt_xpath_number(xmlDoc *document, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
