/* The state of reading the rows of one file, shared by run_file.c, cost_rows.c and pool_rows.c. */
#ifndef PP_ROW_READER_H
#define PP_ROW_READER_H

#include "report/data/run_file.h"

/* From ids, of one or two words, to what defines them. */
struct pp_definition {
    uint64_t id, within;
    uint64_t value;
};

/* What is still needed of a run while its file is read. */
struct pp_run_state {
    const struct pp_run_row *row;
    uint32_t holders, censuses;
    uint64_t lifetimes[PP_LIFETIMES];
    uint64_t events;
};

struct pp_row_reader {
    const char *rows;
    struct pp_raw_profile *raw; /* this file's alone */

    struct pp_table shapes, binaries, pools; /* values are offsets into `rows` */
    struct pp_table texts, symbols;          /* values are strings of `raw` */
    struct pp_table nodes;                   /* values are contexts */
    struct pp_table runs; /* values index `run_states`, and are the runs' numbers in `raw` */
    GArray *run_states;
    GArray *steps; /* scratch, for the paths of a record */
};

/* The first definition of an id holds. Returns whether this was it. */
bool pp_define(struct pp_table *table, uint64_t id, uint64_t within, uint64_t value);
bool pp_defined(const struct pp_table *table, uint64_t id, uint64_t within, uint64_t *value);

/* The row that defines an id, or NULL. */
const void *pp_defining_row(const struct pp_row_reader *reader, const struct pp_table *table, uint64_t id,
                            uint64_t within);

/* Each takes a row that is at least as long as its type, and returns false if it makes no sense. */
bool pp_read_shape(struct pp_row_reader *reader, const void *bytes);
bool pp_read_node(struct pp_row_reader *reader, const void *bytes);
bool pp_read_record(struct pp_row_reader *reader, const void *bytes);
bool pp_read_binary(struct pp_row_reader *reader, const void *bytes);
bool pp_read_symbol(struct pp_row_reader *reader, const void *bytes);
bool pp_read_sample(struct pp_row_reader *reader, const void *bytes);
bool pp_read_call(struct pp_row_reader *reader, const void *bytes);
bool pp_read_holder(struct pp_row_reader *reader, const void *bytes);
bool pp_read_census(struct pp_row_reader *reader, const void *bytes);
bool pp_read_phase_change(struct pp_row_reader *reader, const void *bytes);
bool pp_read_use(struct pp_row_reader *reader, const void *bytes);
bool pp_read_trace(struct pp_row_reader *reader, const void *bytes);
bool pp_read_pool(struct pp_row_reader *reader, const void *bytes);
bool pp_read_pool_cost(struct pp_row_reader *reader, const void *bytes);
bool pp_read_pool_holder(struct pp_row_reader *reader, const void *bytes);

static inline uint64_t pp_row_offset(const struct pp_row_reader *reader, const void *row)
{
    return (uint64_t)((const char *)row - reader->rows);
}

/* How many elements of a flexible array member fit in a row. */
#define PP_ROW_HOLDS(pointer, member) (((pointer)->row.size - sizeof *(pointer)) / sizeof *(pointer)->member)

#endif
