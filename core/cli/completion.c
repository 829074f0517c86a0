/* Completion scripts for shells. */
#include "core/cli/parsed.h"

#include <string.h>

static char *choices(const struct pp_cli_option *option)
{
    return g_strdelimit(g_strdup(option->argument), "|", ' ');
}

static char *first_sentence(const struct pp_cli_option *option)
{
    const char *end = strstr(option->help, ". ");
    return g_strndup(option->help, end ? (size_t)(end - option->help) : strlen(option->help) - 1);
}

/* Bash splits `--name=value` into three words. With no reply, `-o default` completes a path. */
static void print_bash(const struct pp_cli_program *program, FILE *out)
{
    fprintf(out,
            "_%s()\n{\n"
            "    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD-1]} words=\n"
            "    if [[ $word == = ]]; then\n"
            "        word=\n"
            "    elif [[ $option == = ]]; then\n"
            "        option=${COMP_WORDS[COMP_CWORD-2]}\n"
            "    fi\n"
            "    case $option in\n",
            program->name);
    for (const struct pp_cli_option *option = program->options; option->help; option++) {
        if (pp_cli_takes_choice(option)) {
            g_autofree char *words = choices(option);
            fprintf(out, "    --%s) words='%s' ;;\n", option->name, words);
        }
    }
    fputs("    esac\n    [[ $word == -* ]] && words='", out);
    for (const struct pp_cli_option *option = program->options; option->help; option++)
        if (option->name)
            fprintf(out, " --%s%s", option->name, pp_cli_needs_value(option) ? "=" : "");
    fprintf(out,
            "'\n"
            "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
            "    [[ ${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2>/dev/null\n"
            "    return 0\n}\n"
            "complete -o default -F _%s %s\n",
            program->name, program->name);
}

static char *zsh_specification(const struct pp_cli_option *option)
{
    g_autofree char *help = g_strdelimit(first_sentence(option), "[]", ' ');
    if (option->kind == PP_CLI_FLAG)
        return g_strdup_printf("--%s[%s]", option->name, help);

    g_autofree char *words = choices(option);
    g_autofree char *action = pp_cli_takes_choice(option)
                                  ? g_strdup_printf("(%s)", words)
                                  : g_strdup(pp_cli_takes_path(option) ? "_files" : "");
    return g_strdup_printf("%s--%s=%s[%s]:%svalue:%s", pp_cli_is_repeatable(option) ? "*" : "", option->name,
                           pp_cli_needs_value(option) ? "" : "-", help, pp_cli_needs_value(option) ? "" : ":",
                           action);
}

static void print_zsh(const struct pp_cli_program *program, FILE *out)
{
    fprintf(out, "#compdef %s\n_arguments -S \\\n", program->name);
    for (const struct pp_cli_option *option = program->options; option->help; option++) {
        if (!option->name)
            continue;
        g_autofree char *specification = zsh_specification(option);
        g_autofree char *quoted = g_shell_quote(specification);
        fprintf(out, "    %s \\\n", quoted);
    }
    fputs(program->wraps_command ? "    '*::command:_normal'\n" : "    '*:input:_files'\n", out);
}

static void print_fish(const struct pp_cli_program *program, FILE *out)
{
    for (const struct pp_cli_option *option = program->options; option->help; option++) {
        if (!option->name)
            continue;
        g_autofree char *help = first_sentence(option);
        g_autofree char *quoted = g_shell_quote(help);
        fprintf(out, "complete -c %s -l %s -d %s%s", program->name, option->name, quoted,
                pp_cli_needs_value(option) ? " -r" : "");
        if (pp_cli_takes_choice(option)) {
            g_autofree char *words = choices(option);
            fprintf(out, " -f -a '%s'", words);
        }
        fputc('\n', out);
    }
}

void pp_cli_print_completion(const struct pp_cli_program *program, const char *shell, FILE *out)
{
    if (strcmp(shell, "bash") == 0)
        print_bash(program, out);
    else if (strcmp(shell, "zsh") == 0)
        print_zsh(program, out);
    else
        print_fish(program, out);
}
