/* What the runtime's tests share. The runtime is the same under every compiler, so most of them use one. */
#ifndef PPT_RUNTIME_H
#define PPT_RUNTIME_H

#include "tests/support/support.h"

/* Copies a file of programs/ into the scratch folder, and returns its name. */
static inline const char *sample(const char *name)
{
    ppt_ok("cp \"$SOURCE/tests/runtime/programs/%s\" .", name);
    return name;
}

static inline void build_app(const char *name, const char *keys, const char *flags)
{
    ppt_build(ppt_any_compiler(), "-O1", keys,
              ppt_format("%s -fno-builtin -pthread %s -o app", sample(name), flags));
}

static inline long long figure(json_t *report, const char *path)
{
    return (long long)ppt_number(report, path);
}

static inline bool is_incomplete(json_t *report)
{
    return json_is_true(ppt_json(report, "incomplete"));
}

static inline void expect_one_line(struct ppt_result run, const char *part)
{
    PPT_EXPECT_EQ(run.status, 0);
    PPT_EXPECT_HAS(run.err, part);
    cr_expect(g_str_has_prefix(run.err, "profplug: ") &&
                  strchr(run.err, '\n') == run.err + strlen(run.err) - 1,
              "not one line: %s", run.err);
}

static inline void expect_between(double value, double low, double high, const char *what)
{
    cr_expect(low <= value && value <= high, "%s is %g, not %g to %g", what, value, low, high);
}

#endif
