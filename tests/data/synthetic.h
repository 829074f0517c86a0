/* Data folders written by hand, for figures that no real run repeats exactly, such as time. */
#ifndef PPT_SYNTHETIC_H
#define PPT_SYNTHETIC_H

#include "core/format/data_format.h"
#include "core/format/description_format.h"
#include "tests/support/support.h"

#define PPT_MS UINT64_C(1000000)

/* The id of a centre, by its index in its unit. */
#define PPT_CENTRE(index) (1000 + (uint64_t)(index))

struct ppt_centre {
    const char *name;
    const char *signature; /* the name, if NULL */
    const char *file;      /* under the scratch folder; a.c, if NULL */
    uint32_t line;         /* its index plus one, if 0 */
    enum pp_centre_kind kind;
    const char *caller;
};

/* A description of centres, and of a function in a.c with a statement, a tally and a counter on each of its
 * first `lines` lines. Type 7 is "Widget". */
GByteArray *ppt_describe(const struct ppt_centre *centres, size_t count, uint32_t lines);

/* A description from the bytes of each section, by its kind, with `lines` tallies and as many counters. */
GByteArray *ppt_assemble(GByteArray *const *parts, uint32_t flags, uint32_t lines);
uint64_t ppt_unit_id(const GByteArray *description);

/* Makes a description's checksum hold again after a change. */
void ppt_reseal(GByteArray *description);

struct ppt_live {
    GByteArray *rows;
    const GByteArray *description;
    uint64_t part; /* of the rows that are added next */
    uint64_t last_id;
};

/* A run that used the CPU clock, saw allocation and exited, unless `ppt_run_row()` is changed. */
struct ppt_live *ppt_begin_run(const GByteArray *description, uint64_t id);
struct pp_run_row *ppt_run_row(struct ppt_live *live);

/* Adds a row whose header is filled in here, with `tail` after it. */
void ppt_add_row(struct ppt_live *live, enum pp_row_kind kind, const void *row, size_t size, const void *tail,
                 size_t tail_size);
#define PPT_ROW(live, kind, type, ...) ppt_add_row(live, kind, &(type){__VA_ARGS__}, sizeof(type), NULL, 0)

/* Enters a centre from a node so many times, and returns the node that this leads to. */
uint64_t ppt_enter(struct ppt_live *live, uint64_t node, uint32_t centre, uint64_t entries);

/* Charges ticks of 10 ms or of 10 events, and one allocation of `bytes` unless that is 0. */
void ppt_spend(struct ppt_live *live, uint64_t node, uint64_t ticks, uint64_t bytes);

void ppt_add_counters(struct ppt_live *live, const uint64_t *values, size_t count);

/* Returns the text's id. */
uint64_t ppt_add_text(struct ppt_live *live, const char *text);

/* Writes the sealed live file and its units file, and returns the former's path. */
char *ppt_save_run(const struct ppt_live *live, const char *folder);

void ppt_write_bytes(const char *path, const void *bytes, size_t size);
GByteArray *ppt_read_bytes(const char *path);

/* The first line of `text` that holds `part`, with each run of spaces as one and none at the ends. */
char *ppt_row_with(const char *text, const char *part);

#endif
