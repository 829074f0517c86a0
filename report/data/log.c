#include "report/data/log.h"

#include "core/format/dump_format.h"
#include "report/data/errors.h"

#include <stdio.h>
#include <string.h>
#include <zlib.h>

enum { LONGEST_SENTENCE = 200, LONGEST_NUMBER = 16 };

struct reader {
    const char *at, *end;
    size_t line;
    char line_end;
    GPtrArray *dumps, *faults;
    struct pp_dump *open;
    uint32_t crc;
    bool is_lost; /* the dump in progress has had its fault */
};

static void dump_free(void *data)
{
    struct pp_dump *dump = data;

    g_array_unref(dump->units);
    g_array_unref(dump->values);
    g_free(dump);
}

/* The next byte that counts, or EOF. */
static int next_letter(struct reader *reader)
{
    while (reader->at < reader->end) {
        const char letter = *reader->at++;

        reader->line += letter == reader->line_end;
        if (letter && letter != '\n' && letter != '\r')
            return (unsigned char)letter;
    }
    return EOF;
}

/* Moves past the next tag, and the space after it. */
static bool find_sentence(struct reader *reader)
{
    static const char tag[] = PP_DUMP_TAG " ";

    for (size_t matched = 0; tag[matched];) {
        const int letter = next_letter(reader);

        if (letter == EOF)
            return false;
        matched = letter == tag[matched] ? matched + 1 : letter == tag[0];
    }
    return true;
}

/* False if it has no end. The reader then stays where it was, since the next sentence may have cut in. */
static bool read_sentence(struct reader *reader, char words[LONGEST_SENTENCE])
{
    struct reader ahead = *reader;

    memset(words, 0, LONGEST_SENTENCE);
    for (size_t size = 0; size < LONGEST_SENTENCE - 1; size++) {
        const int letter = next_letter(&ahead);

        if (letter == EOF || letter == PP_DUMP_TAG[0])
            break;
        words[size] = (char)(letter == ';' ? '\0' : letter);
        if (letter == ';') {
            *reader = ahead;
            return true;
        }
    }
    return false;
}

static bool read_numbers(const char *words, GArray *numbers)
{
    for (size_t digits = 0;; words += digits + 1) {
        digits = strspn(words, "0123456789abcdef");
        if (!digits || digits > LONGEST_NUMBER)
            return false;
        g_array_append_vals(numbers, &(uint64_t){g_ascii_strtoull(words, NULL, 16)}, 1);
        if (words[digits] != ' ')
            return !words[digits];
    }
}

static void drop_dump(struct reader *reader, GError *fault)
{
    if (reader->is_lost)
        g_error_free(fault);
    else
        g_ptr_array_add(reader->faults, fault);
    g_clear_pointer(&reader->open, dump_free);
    reader->is_lost = true;
}

static void refuse(struct reader *reader, const char *fault)
{
    drop_dump(reader, g_error_new(PP_DATA_ERROR, PP_DATA_ERROR_DUMP, "the dump at line %zu is %s",
                                  reader->open ? reader->open->line : reader->line, fault));
}

static void refuse_sentence(struct reader *reader)
{
    g_autofree char *fault = g_strdup_printf("garbled or cut at line %zu", reader->line);

    refuse(reader, fault);
}

static bool continues(const struct pp_dump *later, const struct pp_dump *earlier)
{
    const uint64_t *now = (const void *)later->values->data, *before = (const void *)earlier->values->data;

    if (later->number <= earlier->number || later->units->len != earlier->units->len ||
        memcmp(later->units->data, earlier->units->data, later->units->len * sizeof(struct pp_dumped_unit)) !=
            0)
        return false;
    for (guint i = 0; i < later->values->len; i++)
        if (now[i] < before[i])
            return false;
    return true;
}

static void begin_dump(struct reader *reader, const uint64_t *numbers, size_t count)
{
    GError *newer = NULL;

    if (reader->open)
        refuse(reader, "cut short or garbled: another begins before it ends");
    reader->is_lost = false;
    reader->crc = 0;
    if (numbers[0] > PP_DUMP_VERSION) {
        pp_data_newer(&newer, (unsigned)numbers[0], PP_DUMP_VERSION);
        g_prefix_error(&newer, "the dump at line %zu is garbled, or was ", reader->line);
        drop_dump(reader, newer);
    } else if (count != 2) {
        refuse_sentence(reader);
    } else {
        reader->open = g_new(struct pp_dump, 1);
        *reader->open = (struct pp_dump){reader->line, numbers[1],
                                         g_array_new(false, false, sizeof(struct pp_dumped_unit)),
                                         g_array_new(false, false, sizeof(uint64_t))};
    }
}

static void add_values(struct reader *reader, const uint64_t *values, size_t count)
{
    struct pp_dump *dump = reader->open;

    g_array_append_vals(dump->values, values, count);
    g_array_index(dump->units, struct pp_dumped_unit, dump->units->len - 1).count += count;
}

static void end_dump(struct reader *reader, uint64_t crc)
{
    GPtrArray *dumps = reader->dumps;

    if (!pp_checksum_holds(crc, crc32(reader->crc, (const Bytef *)" end", strlen(" end")))) {
        refuse(reader, "garbled, or has lost a line: its checksum is wrong");
        return;
    }
    if (dumps->len && continues(reader->open, dumps->pdata[dumps->len - 1]))
        g_ptr_array_remove_index(dumps, dumps->len - 1);
    g_ptr_array_add(dumps, g_steal_pointer(&reader->open));
}

static void take_sentence(struct reader *reader, const char *words)
{
    g_autoptr(GArray) parsed = g_array_new(false, false, sizeof(uint64_t));
    const bool begins = g_str_has_prefix(words, "begin "), ends = g_str_has_prefix(words, "end "),
               names_unit = g_str_has_prefix(words, "unit ");
    const bool is_sound = read_numbers(begins || ends || names_unit ? strchr(words, ' ') + 1 : words, parsed);
    const uint64_t *numbers = (const void *)parsed->data;

    /* It may be other output. If not, the checksum will tell. */
    if (!is_sound)
        return;
    if (begins) {
        begin_dump(reader, numbers, parsed->len);
    } else if (!reader->open) {
        refuse(reader, "cut or garbled: its beginning is missing");
    } else if ((!names_unit && !reader->open->units->len) || (ends && parsed->len != 1)) {
        refuse_sentence(reader);
    } else if (ends) {
        end_dump(reader, numbers[0]);
    } else {
        if (names_unit)
            g_array_append_vals(reader->open->units,
                                &(struct pp_dumped_unit){numbers[0], reader->open->values->len, 0}, 1);
        add_values(reader, numbers + names_unit, parsed->len - names_unit);
    }
    reader->is_lost &= !ends;
    reader->crc = crc32(crc32(reader->crc, (const Bytef *)" ", 1), (const Bytef *)words, strlen(words));
}

GPtrArray *pp_log_read(const char *text, size_t size, GPtrArray *faults)
{
    struct reader reader = {text,
                            text + size,
                            1,
                            size && memchr(text, '\n', size) ? '\n' : '\r',
                            g_ptr_array_new_with_free_func(dump_free),
                            .faults = faults};
    char words[LONGEST_SENTENCE];

    while (find_sentence(&reader)) {
        if (read_sentence(&reader, words))
            take_sentence(&reader, words);
        else if (g_str_has_prefix(words, "begin "))
            refuse_sentence(&reader);
    }
    if (reader.open)
        refuse(&reader, "cut short or garbled: the log ends before it does");
    return reader.dumps;
}
