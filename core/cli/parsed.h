/* What the files of this folder share. */
#ifndef PP_CLI_PARSED_H
#define PP_CLI_PARSED_H

#include "core/cli/cli.h"

struct pp_cli_value {
    GArray *texts;      /* ends with NULL; empty if the option is absent or turned off */
    bool mentioned;     /* on the command line, which a file cannot override */
    bool turned_off;    /* by --no-NAME */
    guint typed;        /* how many of the texts come from the command line */
    const char *before; /* the operand that followed it when it had no value */
};

struct pp_cli {
    const struct pp_cli_program *program;
    struct pp_cli_value *values; /* one for each row of the table */
    GArray *operands;
};

/* The row of an option, or NULL and an error that suggests one. `dashes` is how the user writes names. */
const struct pp_cli_option *pp_cli_find(const struct pp_cli_program *program, const char *name,
                                        const char *dashes, GError **error);

struct pp_cli_value *pp_cli_value(const struct pp_cli *cli, const struct pp_cli_option *option);

/* Validates and stores one use of an option. `text` is NULL if no value was written. */
bool pp_cli_set(struct pp_cli *cli, const struct pp_cli_option *option, const char *text, GError **error);

/* Whether the command line leaves a file no say in this value. */
bool pp_cli_overrides(const struct pp_cli *cli, const struct pp_cli_option *option, const char *text);

bool pp_cli_is_repeatable(const struct pp_cli_option *option);
bool pp_cli_needs_value(const struct pp_cli_option *option);
bool pp_cli_takes_path(const struct pp_cli_option *option);
bool pp_cli_takes_choice(const struct pp_cli_option *option);

/* Sets an error and returns false. */
bool pp_cli_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

void pp_cli_print_completion(const struct pp_cli_program *program, const char *shell, FILE *out);

#endif
