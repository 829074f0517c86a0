/* Two texts of a source, on either side of a form feed, compared in each syntax. */
#include "report/model/coverage/draft.h"
#include "report/model/coverage/undo.h"
#include "tests/fuzz/harness.h"

#include <string.h>

/* With a site at every third token. */
static void judge(const struct pp_token_changes *changes)
{
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(struct pp_start));
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(struct pp_line));
    for (uint32_t i = 0; i < changes->outline->token_count; i += 3) {
        const struct pp_token *token = &changes->outline->tokens[i];
        g_assert(pp_outline_token_at(changes->outline, token->line, token->column) == i);
        g_array_append_vals(starts, &(struct pp_start){token->line, token->column, .ran = i % 2}, 1);
    }
    pp_mark_changed_lines(&(struct pp_draft){.starts = starts, .lines = lines}, changes);
}

/* Whether any token of `now` changed. The patch keeps the lines that are equal and have one number. */
static bool compare(const GString *old, const GString *now, enum pp_syntax syntax)
{
    g_autoptr(GArray) old_lines = pp_undo_begin(old->str, old->len);
    g_autoptr(GArray) lines = pp_undo_begin(now->str, now->len);
    for (guint i = 0; i < old_lines->len; i++) {
        struct pp_old_line *line = &g_array_index(old_lines, struct pp_old_line, i);
        const struct pp_old_line *today =
            i < lines->len ? &g_array_index(lines, struct pp_old_line, i) : NULL;
        if (!today || today->length != line->length || memcmp(today->text, line->text, line->length) != 0)
            line->today = PP_NONE;
    }
    struct pp_token_changes changes = pp_token_changes_find(now->str, now->len, old_lines, syntax);
    const bool any = changes.any;
    g_assert(any == (memchr(changes.changed, true, changes.outline->token_count) != NULL));
    judge(&changes);
    pp_token_changes_clear(&changes);
    return any;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *feed = memchr(data, '\f', size);
    const gssize split = feed ? feed - data : 0;
    g_autoptr(GString) old = g_string_new_len((const char *)data, split);
    g_autoptr(GString) now = g_string_new_len((const char *)data + split, (gssize)size - split);

    for (enum pp_syntax syntax = PP_SYNTAX_C; syntax <= PP_SYNTAX_FIXED_FORM; syntax++)
        compare(old, now, syntax);
    g_string_append_c(now, '\n');
    for (enum pp_syntax syntax = PP_SYNTAX_C; syntax <= PP_SYNTAX_FIXED_FORM; syntax++) {
        const bool differs_from_itself = compare(now, now, syntax);
        g_assert(!differs_from_itself);
    }
    return 0;
}
