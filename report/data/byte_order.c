#include "report/data/byte_order.h"

#include <glib.h>
#include <string.h>

/* What follows a row's header, a letter for each 8 bytes: a word, two halves, or bytes. The last letter holds
 * to the end of the row, and a kind that is not listed has only words. */
static const char *const layouts[] = {
    [PP_ROW_RUN] = "wwbbbbbwhhhw", [PP_ROW_TEXT] = "wb",     [PP_ROW_RECORD] = "wwwhhw",
    [PP_ROW_FLAGS] = "wwb",        [PP_ROW_BINARY] = "wwhb", [PP_ROW_SYMBOL] = "wwb",
    [PP_ROW_HOLDER] = "wwhw",      [PP_ROW_THREAD] = "wwb",
};

static void turn(uint64_t *word, char letter)
{
    const uint64_t turned = GUINT64_SWAP_LE_BE(*word);

    if (letter != 'b')
        *word = letter == 'w' ? turned : turned << 32 | turned >> 32;
}

bool pp_turn_header(struct pp_data_header *header)
{
    const uint32_t magic = GUINT32_SWAP_LE_BE(header->magic);

    if (magic != PP_LIVE_MAGIC && magic != PP_TOTALS_MAGIC)
        return false;
    header->magic = magic;
    header->version = GUINT32_SWAP_LE_BE(header->version);
    turn(&header->size, 'w');
    turn(&header->length, 'w');
    turn(&header->checksum, 'w');
    return true;
}

uint64_t pp_foreign_checksum(const void *rows, size_t size)
{
    const uint64_t *words = rows;
    uint64_t sum = PP_CHECKSUM_SEED;

    for (size_t i = 0; i < size / sizeof *words; i++)
        sum = pp_checksum_word(sum, GUINT64_SWAP_LE_BE(words[i]));
    return sum;
}

/* A shape and each of its paths are a word and two halves. The slots after them are not read. */
static void turn_body(uint64_t *words, size_t count, uint16_t kind)
{
    const char *layout = kind < G_N_ELEMENTS(layouts) && layouts[kind] ? layouts[kind] : "w";

    for (size_t i = 0; i < count; i++, layout += layout[1] != 0)
        turn(&words[i], (char)(kind == PP_ROW_SHAPE ? "wh"[i % 2] : *layout));
}

void pp_turn_rows(void *rows, size_t size)
{
    for (size_t at = 0; at < size;) {
        struct pp_row *row = (void *)((char *)rows + at);

        *row = (struct pp_row){GUINT32_SWAP_LE_BE(row->size), GUINT16_SWAP_LE_BE(row->kind),
                               GUINT16_SWAP_LE_BE(row->check)};
        if (row->size < sizeof *row || row->size % sizeof(uint64_t) || row->size > size - at)
            return;
        turn_body((uint64_t *)(row + 1), row->size / sizeof(uint64_t) - 1, row->kind);
        at += row->size;
    }
}
