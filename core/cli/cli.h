/* Command lines. One table of options gives a program its parser, help, manual page and completion. */
#ifndef PP_CLI_H
#define PP_CLI_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

enum pp_cli_kind {
    PP_CLI_HEADING,  /* no option: `help` titles the rows after it */
    PP_CLI_FLAG,     /* --name */
    PP_CLI_TEXT,     /* --name=VALUE or --name VALUE; the last one counts */
    PP_CLI_OPTIONAL, /* --name, which means --name=`fallback` ("" if NULL), or --name=VALUE */
    PP_CLI_LIST,     /* like PP_CLI_TEXT, but every one counts */
    PP_CLI_NUMBER,   /* not negative */
    PP_CLI_PERCENT,  /* from 0 to 100, with or without the sign */
    PP_CLI_LIMIT,    /* [SCOPE:]PERCENT; the last one for each scope counts */
};

struct pp_cli_option {
    enum pp_cli_kind kind;
    const char *name; /* without dashes */
    /* How help names the value. "a|b|c" allows only those words. FILE, DIR, PATH and INPUT are paths. */
    const char *argument;
    const char *fallback; /* of PP_CLI_OPTIONAL, see there; of others, the value when the option is absent */
    const char *help;     /* sentences, on one line */
    const void *data;     /* the program's own */
};

struct pp_cli_item {
    const char *term;
    const char *text;
};

struct pp_cli_program {
    const char *name;
    const char *purpose;                 /* a phrase, for the manual's NAME */
    const char *operands;                /* such as "[INPUT...]" */
    const char *description;             /* paragraphs, one on each line */
    const struct pp_cli_option *options; /* ends with a row that has no help */
    const struct pp_cli_item *examples;  /* commands. Like the next, it ends with {0} and may be NULL */
    const struct pp_cli_item *statuses;
    const char *see_also; /* such as "profplug(1)" */
    bool wraps_command;   /* the first operand ends the options */
};

/* Every table holds these rows, which pp_cli_answer() serves. */
// clang-format off
#define PP_CLI_STANDARD_OPTIONS \
    {PP_CLI_HEADING, NULL, NULL, NULL, "About this program", NULL}, \
    {PP_CLI_FLAG, "help", NULL, NULL, "Print the options, with examples.", NULL}, \
    {PP_CLI_FLAG, "version", NULL, NULL, "Print the version.", NULL}, \
    {PP_CLI_FLAG, "manual", NULL, NULL, "Print the manual page, in roff.", NULL}, \
    {PP_CLI_TEXT, "completion", "bash|zsh|fish", NULL, "Print a completion script for that shell.", NULL}
// clang-format on

/* A parsed command line, which borrows `argv`. --no-NAME undoes any option.
 * Errors are in the domain G_OPTION_ERROR, and suggest what was meant. */
struct pp_cli;

struct pp_cli *pp_cli_parse(const struct pp_cli_program *program, char *const *argv, GError **error);
void pp_cli_free(struct pp_cli *cli);

/* Takes each option, or scope of a limit, that the command line lacks from the program's group of an INI
 * file. Relative paths there start at the file's folder. */
bool pp_cli_read_file(struct pp_cli *cli, const char *path, GError **error);

/* Serves --help, --version, --manual or --completion; false if none was given. Before a wrapped command,
 * --manual is the program's own option. */
bool pp_cli_answer(const struct pp_cli *cli, FILE *out);

/* `name` must be in the table. Results belong to `cli`. */
bool pp_cli_given(const struct pp_cli *cli, const char *name);
bool pp_cli_typed(const struct pp_cli *cli, const char *name); /* on the command line, as --no-NAME too */
const char *pp_cli_text(const struct pp_cli *cli, const char *name);        /* NULL if there is no value */
double pp_cli_number(const struct pp_cli *cli, const char *name);           /* NAN if there is no value */
const char *const *pp_cli_list(const struct pp_cli *cli, const char *name); /* ends with NULL */
const char *const *pp_cli_operands(const struct pp_cli *cli);               /* ends with NULL */

/* One of the values of a PP_CLI_LIMIT. The caller frees the scope, which is NULL if there is none. */
struct pp_cli_limit {
    char *scope;
    double percent;
};
struct pp_cli_limit pp_cli_limit(const char *text);

/* The option written without a value just before `operand`, as in `--html out`, or NULL. */
const char *pp_cli_option_before(const struct pp_cli *cli, const char *operand);

/* The entry of a NULL-terminated list that `word` most likely misspells, or NULL. */
const char *pp_cli_nearest(const char *word, const char *const *candidates);

#endif
