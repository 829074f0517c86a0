/* A source file with exclusion markers, under a description that puts sites on its first lines. */
#include "core/format/hash.h"
#include "report/model/coverage/build.h"
#include "tests/fuzz/harness.h"

enum { LINES = 60, FUNCTION_LINES = 12, FUNCTIONS = LINES / FUNCTION_LINES, CASES = 2 * FUNCTIONS };
enum { PATH = 1, NAME = 5, CASE = 7, DEFAULT = 14 };
static const char strings[] = "\0a.c\0f\0case 1\0default";

struct sites {
    struct pp_function_entry functions[FUNCTIONS];
    struct pp_statement_entry statements[LINES / 2];
    struct pp_condition_entry conditions[FUNCTIONS];
    struct pp_case_entry cases[CASES];
};

/* Tally 0 never ran, and tally 1 did. */
static void place_sites(struct sites *sites)
{
    for (uint32_t i = 0; i < LINES / 2; i++)
        sites->statements[i] =
            (struct pp_statement_entry){{0, 2 * i + 1, 1}, 2 * i / FUNCTION_LINES, i % 3 != 2};
    for (uint32_t i = 0; i < FUNCTIONS; i++) {
        const uint32_t line = i * FUNCTION_LINES + 1;
        sites->functions[i] =
            (struct pp_function_entry){{0, line, 1}, line + FUNCTION_LINES - 1, NAME, 0, 1, 0, 0};
        sites->conditions[i] =
            (struct pp_condition_entry){{0, line + 2, 1}, i, NAME, {0, 1}, {0, 1}, .decision = i};
    }
    for (uint32_t i = 0; i < CASES; i++)
        sites->cases[i] = (struct pp_case_entry){
            {0, i / 2 * FUNCTION_LINES + 7, 1}, i / 2, NAME, i % 2 ? DEFAULT : CASE, i % 2, .tally = i % 2};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const uint64_t tallies[] = {0, 1};
    const struct pp_file_entry file = {pp_hash_source((const char *)data, size), PATH, 0};
    struct sites sites;
    const struct pp_description description = {
        .header = {.flags = PP_UNIT_LINES | PP_UNIT_MCDC, .tallies = G_N_ELEMENTS(tallies)},
        .strings = strings,
        .string_bytes = sizeof strings,
        .files = &file,
        .n_files = 1,
        .functions = sites.functions,
        .n_functions = FUNCTIONS,
        .statements = sites.statements,
        .n_statements = LINES / 2,
        .conditions = sites.conditions,
        .n_conditions = FUNCTIONS,
        .cases = sites.cases,
        .n_cases = CASES,
    };
    const struct pp_unit_data unit = {&description, tallies, .loaded = true};
    const struct pp_dataset dataset = {.units = &unit, .n_units = 1};
    struct pp_cli *options = ppf_options((const char *[]){"profreport", NULL});
    struct pp_sources *sources = pp_sources_new(options, NULL);
    struct pp_coverage *coverage = NULL;

    place_sites(&sites);
    ppf_write("a.c", data, size);
    const bool ok = pp_coverage_new(&dataset, sources, options, &coverage, NULL);
    g_assert(ok && !coverage->stale_count);

    /* Markers move sites out of the total, and never lose one. */
    const struct pp_ratio *functions = &coverage->totals[PP_COVER_FUNCTIONS];
    const struct pp_ratio *branches = &coverage->totals[PP_COVER_BRANCHES];
    g_assert(functions->total + functions->excluded == FUNCTIONS);
    g_assert(branches->total + branches->excluded == 2 * FUNCTIONS + CASES);
    pp_coverage_free(coverage);
    pp_sources_free(sources);
    pp_cli_free(options);
    return 0;
}
