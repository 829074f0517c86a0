#include "tests/sites/generator.h"

#include <glib.h>

enum { FUNCTIONS = 12, DEEPEST = 4, SWITCH_VALUES = 7 };

struct generator {
    GRand *random;
    GString *text;
    GString *sites; /* the initialiser of a table: each site's line and number of outcomes */
    bool cxx, counting;
    int line;
    int function;
    int labels;
};

/* Where a statement may jump to. */
struct context {
    int depth;
    bool can_break, can_continue;
    int label; /* at the end of a block around it */
};

static int below(struct generator *out, int limit)
{
    return g_rand_int_range(out->random, 0, limit);
}

#define ONE_OF(out, choices) (choices)[below(out, G_N_ELEMENTS(choices))]

G_GNUC_PRINTF(2, 3) static void line(struct generator *out, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_string_append_vprintf(out->text, format, arguments);
    va_end(arguments);
    g_string_append_c(out->text, '\n');
    out->line++;
}

/* Starts a line that holds a site. `counter` is what the counting program has before it. */
static void site(struct generator *out, int outcomes, const char *counter)
{
    g_string_append_printf(out->sites, "{%d, %d}, ", out->line, outcomes);
    if (out->counting)
        g_string_append(out->text, counter);
}

static void statement_site(struct generator *out)
{
    site(out, 0, "HIT; ");
}

static void leaf(struct generator *out, const char *text)
{
    site(out, 2, "TEST");
    line(out, out->counting ? "(%s)" : "%s", text);
}

/* The leaves are what compilers like to merge, invert and turn into arithmetic. */
static void decision(struct generator *out, int depth)
{
    static const char *const leaves[] = {"a",      "!b",     "a > b",  "a < b",   "a >= 3",   "a <= 5",
                                         "a == 1", "a == 2", "b != 0", "(a & 4)", "!(b < 4)", "mix(a) > 2"};
    static const char *const openings[] = {"(", "(", "!(", "!!(", "__builtin_expect(!!("};

    if (depth == 0 || below(out, 3) == 0) {
        leaf(out, ONE_OF(out, leaves));
        return;
    }
    const char *opening = ONE_OF(out, openings);
    line(out, "%s", opening);
    decision(out, depth - 1);
    for (int operands = 1 + below(out, 2); operands > 0; operands--) {
        line(out, below(out, 2) ? "&&" : "||");
        decision(out, depth - 1);
    }
    line(out, opening[0] == '_' ? "), 1)" : ")");
}

static void value(struct generator *out, int depth);

static void arm(struct generator *out, int depth)
{
    static const char *const arms[] = {"a", "b", "0", "1", "4", "b + 1", "mix(b)"};

    site(out, 0, "(HIT, ");
    if (depth > 0 && below(out, 4) == 0) {
        line(out, "1 + (");
        value(out, depth - 1);
        line(out, out->counting ? "))" : ")");
    } else {
        line(out, out->counting ? "%s)" : "%s", ONE_OF(out, arms));
    }
}

static void value(struct generator *out, int depth)
{
    decision(out, below(out, 3));
    if (below(out, 3) == 0) {
        line(out, below(out, 2) ? "&&" : "||");
        decision(out, 1);
        return;
    }
    line(out, "?");
    arm(out, depth);
    line(out, ":");
    arm(out, depth);
}

static void block(struct generator *out, struct context context);

static void assignment(struct generator *out)
{
    bool declares = below(out, 2);

    if (declares)
        line(out, "{");
    statement_site(out);
    line(out, declares ? "int v = fuel * 2 + (" : "b = ("); /* g++ drops a constant initialiser's decisions */
    value(out, 1);
    line(out, ");");
    if (declares) {
        statement_site(out);
        line(out, "a = mix(v); }");
    }
}

static void jump(struct generator *out, struct context context)
{
    int kind = below(out, 12);

    statement_site(out);
    if (kind < 4 && context.can_break)
        line(out, "break;");
    else if (kind < 8 && context.can_continue)
        line(out, "continue;");
    else if (kind < 10)
        line(out, "goto end%d;", context.label);
    else
        line(out, kind == 10 ? "return a;" : "escape(b);");
}

static void choice(struct generator *out, struct context context)
{
    statement_site(out);
    line(out, "if (");
    decision(out, 2);
    line(out, ") {");
    if (below(out, 3))
        block(out, context);
    if (below(out, 3) == 0)
        jump(out, context);
    if (below(out, 2)) {
        line(out, "} else {");
        block(out, context);
    }
    line(out, "}");
}

static void loop_test(struct generator *out)
{
    leaf(out, "--fuel > 0");
    line(out, "&&");
    leaf(out, "mix(b) > 1");
    if (below(out, 2)) {
        line(out, "&&");
        decision(out, 1);
    }
}

static void loop(struct generator *out, struct context context)
{
    int kind = below(out, 3);

    context.can_break = context.can_continue = true;
    if (kind == 0) {
        line(out, "do {");
        block(out, context);
        line(out, "} while (");
        loop_test(out);
        line(out, ");");
        return;
    }
    statement_site(out);
    if (kind == 1) {
        line(out, "while (");
        loop_test(out);
    } else {
        line(out, "for (int i = a;");
        leaf(out, "i < 6");
        line(out, ";");
        site(out, 0, "HIT, ");
        line(out, "i++");
    }
    line(out, ") {");
    block(out, context);
    line(out, "}");
}

/* Each value leads to one of the bodies, or to none; the last body may be the default. */
static void selection(struct generator *out, struct context context)
{
    int bodies = 1 + below(out, 3);
    bool has_default = below(out, 2);
    char outcome_of[SWITCH_VALUES + 1] = "";

    for (int value = 0; value < SWITCH_VALUES; value++)
        outcome_of[value] = (char)('0' + (value < bodies ? value : below(out, bodies + !has_default)));
    site(out, bodies + !has_default, "HIT; ");
    if (out->counting)
        line(out, "switch (SELECT(mix(a) %% %d, \"%s\")) {", SWITCH_VALUES, outcome_of);
    else
        line(out, "switch (mix(a) %% %d) {", SWITCH_VALUES);

    context.can_break = true;
    for (int body = 0; body < bodies; body++) {
        for (int value = 0; value < SWITCH_VALUES; value++)
            if (outcome_of[value] == '0' + body)
                line(out, has_default && value == bodies - 1 ? "default:" : "case %d:", value);
        block(out, context);
        if (below(out, 3)) {
            statement_site(out);
            line(out, "break;");
        }
    }
    line(out, "}");
}

static void handler(struct generator *out, struct context context)
{
    line(out, "try {");
    statement_site(out);
    line(out, "Guard guard;");
    block(out, context);
    line(out, "} catch (int) {");
    block(out, context);
    line(out, "}");
}

static void statement(struct generator *out, struct context context)
{
    int kind = below(out, context.depth < DEEPEST ? 11 : 4);

    if (kind == 0 && out->function > 0) {
        statement_site(out);
        line(out, "b = call(f%d, a, b);", below(out, out->function));
    } else if (kind < 3) {
        statement_site(out);
        line(out, below(out, 2) ? "a = mix(b);" : "b = (a + b + 1) & 7;");
    } else if (kind < 5) {
        assignment(out);
    } else if (kind == 5 && out->cxx) {
        handler(out, context);
    } else if (kind < 8) {
        choice(out, context);
    } else if (kind < 10) {
        loop(out, context);
    } else {
        selection(out, context);
    }
}

static void block(struct generator *out, struct context context)
{
    bool has_label = context.depth++ == 0 || below(out, 4) == 0;

    if (has_label)
        context.label = out->labels++;
    for (int count = 1 + below(out, 3); count > 0; count--)
        statement(out, context);
    if (has_label)
        line(out, "end%d:;", context.label);
}

char *ppt_random_program(uint32_t seed, bool cxx, bool counting)
{
    struct generator out = {
        g_rand_new_with_seed(seed), g_string_new(""), g_string_new(""), cxx, counting, 1, 0, 0};

    line(&out, "#include \"random_support.h\"");
    for (; out.function < FUNCTIONS; out.function++) {
        site(&out, 0, "");
        line(&out, "static int f%d(int a, int b) {%s", out.function, counting ? " HIT;" : "");
        block(&out, (struct context){0});
        statement_site(&out);
        line(&out, "return a & 7; }");
    }
    line(&out, "function *const functions[] = {");
    for (int function = 0; function < FUNCTIONS; function++)
        line(&out, "f%d,", function);
    line(&out, "0};");
    line(&out, "const struct site sites[] = {%s{0, 0}};", counting ? out.sites->str : "");

    g_rand_free(out.random);
    g_string_free(out.sites, TRUE);
    return g_string_free(out.text, FALSE);
}
