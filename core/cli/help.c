/* --help and the manual page. */
#include "core/cli/parsed.h"

#include <string.h>

enum { HELP_WIDTH = 80, HELP_INDENT = 28, EXAMPLE_INDENT = 6 };

static char *synopsis(const struct pp_cli_option *option)
{
    if (option->kind == PP_CLI_FLAG)
        return g_strdup_printf("--%s", option->name);
    if (option->kind == PP_CLI_OPTIONAL)
        return g_strdup_printf("--%s[=%s]", option->name, option->argument);
    return g_strdup_printf("--%s=%s", option->name, option->argument);
}

static char *explanation(const struct pp_cli_option *option)
{
    if (option->fallback)
        return g_strdup_printf("%s Default: %s", option->help, option->fallback);
    return g_strconcat(option->help, pp_cli_is_repeatable(option) ? " Repeatable." : "", NULL);
}

/* Fills lines that start at `indent`, from a cursor at `column`. */
static void print_filled(const char *text, size_t column, size_t indent, FILE *out)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (size_t i = 0; words[i]; i++) {
        bool full = i ? column + 1 + strlen(words[i]) > HELP_WIDTH : column && column + 2 > indent;
        if (full) {
            fputc('\n', out);
            column = 0;
        }
        int gap = column < indent ? (int)(indent - column) : column > 0;
        column += fprintf(out, "%*s%s", gap, "", words[i]);
    }
    fputc('\n', out);
}

static void print_items(const char *title, const struct pp_cli_item *items, FILE *out)
{
    if (items)
        fprintf(out, "\n%s:\n", title);
    for (; items && items->term; items++)
        print_filled(items->text, fprintf(out, "  %s", items->term), EXAMPLE_INDENT, out);
}

static void print_help(const struct pp_cli_program *program, FILE *out)
{
    fprintf(out, "Usage: %s [OPTION...] %s\n", program->name, program->operands);
    g_auto(GStrv) paragraphs = g_strsplit(program->description, "\n", -1);
    for (size_t i = 0; paragraphs[i]; i++) {
        fputc('\n', out);
        print_filled(paragraphs[i], 0, 0, out);
    }
    for (const struct pp_cli_option *option = program->options; option->help; option++) {
        if (option->kind == PP_CLI_HEADING) {
            fprintf(out, "\n%s:\n", option->help);
            continue;
        }
        g_autofree char *term = synopsis(option);
        g_autofree char *text = explanation(option);
        print_filled(text, fprintf(out, "  %s", term), HELP_INDENT, out);
    }
    print_items("Examples", program->examples, out);
    print_items("Exit status", program->statuses, out);
}

/* One line of roff: a request, then text that means nothing to roff. */
static void print_roff(const char *request, const char *text, FILE *out)
{
    fprintf(out, "%s\\&", request);
    for (; *text; text++) {
        if (*text == '-')
            fputs("\\-", out);
        else if (*text == '\\')
            fputs("\\e", out);
        else if (*text == '\'')
            fputs("\\(aq", out);
        else
            fputc(*text, out);
    }
    fputs("\\fR\n", out);
}

static void print_manual_item(const char *term, const char *text, FILE *out)
{
    print_roff(".TP\n\\fB", term, out);
    print_roff("", text, out);
}

static void print_manual_items(const char *title, const struct pp_cli_item *items, FILE *out)
{
    if (items)
        fprintf(out, ".SH %s\n", title);
    for (; items && items->term; items++)
        print_manual_item(items->term, items->text, out);
}

static void print_manual(const struct pp_cli_program *program, FILE *out)
{
    g_autofree char *title = g_ascii_strup(program->name, -1);
    fprintf(out, ".TH %s 1 \"\" \"profplug " PP_VERSION "\" \"User Commands\"\n.nh\n.ad l\n", title);
    fprintf(out, ".SH NAME\n%s \\- %s\n", program->name, program->purpose);
    fprintf(out, ".SH SYNOPSIS\n.B %s\n", program->name);
    print_roff("[OPTION...] ", program->operands, out);

    fputs(".SH DESCRIPTION\n", out);
    g_auto(GStrv) paragraphs = g_strsplit(program->description, "\n", -1);
    for (size_t i = 0; paragraphs[i]; i++)
        print_roff(i ? ".PP\n" : "", paragraphs[i], out);

    fputs(".SH OPTIONS\n", out);
    for (const struct pp_cli_option *option = program->options; option->help; option++) {
        if (option->kind == PP_CLI_HEADING) {
            print_roff(".SS ", option->help, out);
            continue;
        }
        g_autofree char *term = synopsis(option);
        g_autofree char *text = explanation(option);
        print_manual_item(term, text, out);
    }
    print_manual_items("EXAMPLES", program->examples, out);
    print_manual_items("EXIT STATUS", program->statuses, out);
    if (program->see_also)
        print_roff(".SH SEE ALSO\n", program->see_also, out);
}

bool pp_cli_answer(const struct pp_cli *cli, FILE *out)
{
    if (pp_cli_given(cli, "help"))
        print_help(cli->program, out);
    else if (pp_cli_given(cli, "version"))
        fprintf(out, "%s " PP_VERSION "\n", cli->program->name);
    else if (pp_cli_given(cli, "manual") && !(cli->program->wraps_command && *pp_cli_operands(cli)))
        print_manual(cli->program, out);
    else if (pp_cli_given(cli, "completion"))
        pp_cli_print_completion(cli->program, pp_cli_text(cli, "completion"), out);
    else
        return false;
    return true;
}
