/* See Note [What a patch changes]. */
#include "report/model/coverage/token_changes.h"

#include "core/format/hash.h"
#include "report/model/coverage/matching.h"
#include "report/model/coverage/undo.h"

#include <string.h>

struct side {
    struct pp_outline *outline;
    uint32_t *diff_lines; /* for each token, the index of its line in a diff */
    uint32_t *next;       /* for each token, the next of its statement, or PP_NONE */
    uint64_t *hashes;     /* for each statement */
    bool *matched;        /* for each statement */
    uint32_t first, end;  /* the statements that are being compared */
};

struct comparison {
    struct side old, now;
    uint32_t *origins; /* for each of today's lines in a diff, the old one, or PP_NONE */
    struct pp_token_changes *result;
};

static uint64_t with_token(uint64_t hash, const struct pp_outline *outline, uint32_t token)
{
    const uint64_t pair[] = {hash, pp_token_hash(&outline->tokens[token], outline->syntax)};
    return pp_hash(pair, sizeof pair);
}

static struct side read_side(const char *bytes, size_t size, enum pp_syntax syntax)
{
    struct pp_outline *outline = pp_outline_new(bytes, size, syntax);
    struct side side = {outline, g_new(uint32_t, outline->token_count + 1),
                        g_new(uint32_t, outline->token_count + 1),
                        g_new0(uint64_t, outline->statement_count + 1),
                        .matched = g_new0(bool, outline->statement_count + 1)};
    g_autofree uint32_t *latest = g_new0(uint32_t, outline->statement_count + 1);

    for (uint32_t i = 0, line = 0; i < outline->token_count; i++) {
        uint32_t statement = outline->roles[i].statement;
        for (; bytes < outline->tokens[i].text; bytes++)
            line += *bytes == '\n';
        side.diff_lines[i] = line;
        side.hashes[statement] = with_token(side.hashes[statement], outline, i);
        side.next[i] = PP_NONE;
        if (outline->statements[statement].first != i)
            side.next[latest[statement]] = i;
        latest[statement] = i;
    }
    return side;
}

static void clear_side(struct side *side)
{
    g_free(side->diff_lines);
    g_free(side->next);
    g_free(side->hashes);
    g_free(side->matched);
}

static uint32_t first_token(const struct side *side, uint32_t statement)
{
    return side->outline->statements[statement].first;
}

/* Step 3 */

/* The tokens of one operand that stand together in their statement. */
struct pieces {
    GArray *hashes;
    GArray *firsts;
    bool *matched;
};

static uint32_t next_in_piece(const struct side *side, uint32_t token)
{
    uint32_t next = side->next[token];
    const struct pp_role *roles = side->outline->roles;
    return next != PP_NONE && roles[next].operand == roles[token].operand ? next : PP_NONE;
}

static struct pieces unmatched_pieces(const struct side *side)
{
    struct pieces pieces = {g_array_new(FALSE, FALSE, sizeof(uint64_t)),
                            g_array_new(FALSE, FALSE, sizeof(uint32_t)), NULL};
    for (uint32_t i = side->first; i < side->end; i++) {
        uint64_t hash = 0;
        for (uint32_t token = first_token(side, i); !side->matched[i] && token != PP_NONE;
             token = side->next[token]) {
            if (pieces.firsts->len == pieces.hashes->len)
                g_array_append_val(pieces.firsts, token);
            hash = with_token(hash, side->outline, token);
            if (next_in_piece(side, token) == PP_NONE) {
                g_array_append_val(pieces.hashes, hash);
                hash = 0;
            }
        }
    }
    pieces.matched = g_new0(bool, pieces.hashes->len + 1);
    return pieces;
}

static struct pp_sequence sequence_of(struct pieces pieces)
{
    return (struct pp_sequence){(void *)pieces.hashes->data, pieces.matched, (int32_t)pieces.hashes->len};
}

static void clear_pieces(struct pieces pieces)
{
    g_array_unref(pieces.hashes);
    g_array_unref(pieces.firsts);
    g_free(pieces.matched);
}

/* Those of its tokens that are on added lines, or else all. */
static void mark_piece(const struct comparison *comparison, uint32_t first)
{
    const struct side *now = &comparison->now;
    bool *changed = comparison->result->changed;
    bool any = false;
    for (uint32_t token = first; token != PP_NONE; token = next_in_piece(now, token))
        any |= changed[token] = comparison->origins[now->diff_lines[token]] == PP_NONE;
    for (uint32_t token = first; !any && token != PP_NONE; token = next_in_piece(now, token))
        changed[token] = true;
}

static void compare_operands(const struct comparison *comparison)
{
    const struct side *now = &comparison->now;
    struct pieces before = unmatched_pieces(&comparison->old), after = unmatched_pieces(now);
    pp_match(sequence_of(before), sequence_of(after));
    for (guint i = 0; i < after.firsts->len; i++)
        if (!after.matched[i])
            mark_piece(comparison, g_array_index(after.firsts, uint32_t, i));
    clear_pieces(before);
    clear_pieces(after);

    for (uint32_t i = now->first; i < now->end; i++) {
        uint32_t token = first_token(now, i);
        while (token != PP_NONE && !comparison->result->changed[token])
            token = now->next[token];
        comparison->result->changed[first_token(now, i)] |= token == PP_NONE && !now->matched[i];
    }
}

/* Step 2 */

static struct pp_sequence statements_of(const struct side *side)
{
    return (struct pp_sequence){side->hashes + side->first, side->matched + side->first,
                                (int32_t)(side->end - side->first)};
}

static uint32_t next_with(const struct side *side, uint32_t from, uint32_t end, bool matched)
{
    while (from < end && side->matched[from] != matched)
        from++;
    return from;
}

/* Compares up to these statements, and steps over them. */
static void compare_up_to(struct comparison *comparison, uint32_t old_end, uint32_t now_end)
{
    struct side *old = &comparison->old, *now = &comparison->now;
    if (old->first < old_end || now->first < now_end) {
        old->end = old_end;
        now->end = now_end;
        pp_match(statements_of(old), statements_of(now));
    }
    while (old->first < old_end || now->first < now_end) {
        old->end = next_with(old, old->first, old_end, true);
        now->end = next_with(now, now->first, now_end, true);
        if (now->first < now->end) {
            comparison->result->any = true;
            compare_operands(comparison);
        } else if (old->first < old->end && now->end < now->outline->statement_count) {
            g_array_append_val(comparison->result->removed_before,
                               now->outline->tokens[first_token(now, now->end)].line);
        }
        old->first = old->end + 1;
        now->first = now->end + 1;
    }
    old->first = old_end + 1;
    now->first = now_end + 1;
}

/* Step 1 */

/* A diff pairs braces at random, so they settle nothing. */
static void compare_between_kept_lines(struct comparison *comparison)
{
    const struct side *old = &comparison->old, *now = &comparison->now;
    const uint32_t old_count = old->outline->statement_count;
    for (uint32_t i = 0, j = 0; i < now->outline->statement_count; i++) {
        uint32_t origin = comparison->origins[now->diff_lines[first_token(now, i)]];
        while (origin != PP_NONE && j < old_count && old->diff_lines[first_token(old, j)] < origin)
            j++;
        if (j == old_count || old->diff_lines[first_token(old, j)] != origin)
            continue;
        if (old->hashes[j] == now->hashes[i] && now->outline->statements[i].kind != PP_STATEMENT_INERT)
            compare_up_to(comparison, j, i);
        j++;
    }
    compare_up_to(comparison, old_count, now->outline->statement_count);
}

static bool has_same_statements(const struct side *old, const struct side *now)
{
    return old->outline->statement_count == now->outline->statement_count &&
           memcmp(old->hashes, now->hashes, now->outline->statement_count * sizeof *now->hashes) == 0;
}

static void list_added_lines(GArray *added, const GArray *lines, const uint32_t *origins)
{
    for (uint32_t i = 0, number = 1; i < lines->len; i++) {
        struct pp_old_line line = g_array_index(lines, struct pp_old_line, i);
        for (uint32_t at = 0; at == 0 || at < line.length; number++) {
            const char *end = memchr(line.text + at, '\r', line.length - at);
            at = (end ? end - line.text : line.length) + 1;
            if (origins[i] == PP_NONE)
                g_array_append_val(added, number);
        }
    }
}

struct pp_token_changes pp_token_changes_find(const char *bytes, size_t size, const GArray *old_lines,
                                              enum pp_syntax syntax)
{
    g_autoptr(GArray) lines = pp_undo_begin(bytes, size);
    g_autoptr(GString) old_text = g_string_new(NULL);
    g_autofree uint32_t *origins = g_new(uint32_t, lines->len + 1);
    for (guint i = 0; i <= lines->len; i++)
        origins[i] = PP_NONE;
    for (guint i = 0; i < old_lines->len; i++) {
        struct pp_old_line line = g_array_index(old_lines, struct pp_old_line, i);
        g_string_append_c(g_string_append_len(old_text, line.text, line.length), '\n');
        if (line.today != PP_NONE)
            origins[line.today] = i;
    }

    struct pp_token_changes result = {.added_lines = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                                      .removed_before = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    struct comparison comparison = {read_side(old_text->str, old_text->len, syntax),
                                    read_side(bytes, size, syntax), origins, &result};
    result.outline = comparison.now.outline;
    result.changed = g_new0(bool, result.outline->token_count + 1);
    list_added_lines(result.added_lines, lines, origins);
    if (!has_same_statements(&comparison.old, &comparison.now))
        compare_between_kept_lines(&comparison);

    pp_outline_free(comparison.old.outline);
    clear_side(&comparison.old);
    clear_side(&comparison.now);
    return result;
}

void pp_token_changes_clear(struct pp_token_changes *changes)
{
    g_clear_pointer(&changes->outline, pp_outline_free);
    g_free(changes->changed);
    g_array_unref(changes->added_lines);
    g_array_unref(changes->removed_before);
}
