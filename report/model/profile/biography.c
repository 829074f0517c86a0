/* A view of the raw tables in which each holder has become one for each phase, and one for what is unknown.
 * See Note [Biography]. */
#include "report/model/profile/holders.h"

/* What is known of one holder as its run is replayed. */
struct state {
    uint64_t run, number;
    uint64_t total, phases[PP_PHASES];
};

/* Fills in the bytes of all PP_HOLDER_SHARES. They add up to the total, even if the data is of a running
 * process. */
static void share_out(uint64_t total, const uint64_t *phases, uint64_t *shares)
{
    for (enum pp_phase phase = 0; phase < PP_PHASES; phase++) {
        shares[phase] = MIN((uint64_t)MAX((int64_t)phases[phase], 0), total);
        total -= shares[phase];
    }
    shares[PP_PHASES] = total;
}

static void split_holder(const struct pp_raw_holder *whole, const struct pp_raw_use *use, bool has_ended,
                         struct pp_raw_holder *rows)
{
    const uint64_t left_bytes[PP_PHASES] = {
        [PP_DRAG] = has_ended ? whole->bytes - MIN(whole->bytes, use->left_void_bytes) : 0,
        [PP_VOID] = use->left_void_bytes};
    const uint64_t left_blocks[PP_PHASES] = {
        [PP_DRAG] = has_ended ? whole->blocks - MIN(whole->blocks, use->left_void_blocks) : 0,
        [PP_VOID] = use->left_void_blocks};
    uint64_t bytes[PP_HOLDER_SHARES], blocks[PP_HOLDER_SHARES], at_peak[PP_HOLDER_SHARES];

    share_out(whole->bytes, left_bytes, bytes);
    share_out(whole->blocks, left_blocks, blocks);
    share_out(whole->bytes_at_peak, use->at_peak, at_peak);
    for (unsigned i = 0; i < PP_HOLDER_SHARES; i++)
        rows[i] = (struct pp_raw_holder){whole->run,     whole->number * PP_HOLDER_SHARES + i,
                                         whole->context, whole->type,
                                         bytes[i],       blocks[i],
                                         at_peak[i]};
}

/* Holders and uses are both sorted by run and number. */
static void split_holders(struct pp_profile_builder *builder, struct pp_raw_profile *view)
{
    const struct pp_raw_profile *raw = builder->raw;
    const struct pp_raw_run *runs = PP_RAW_ROWS(raw, PP_RAW_RUNS);
    const struct pp_raw_holder *holders = PP_RAW_ROWS(raw, PP_RAW_HOLDERS);
    const struct pp_raw_use *uses = PP_RAW_ROWS(raw, PP_RAW_USES);
    const size_t count = raw->tables[PP_RAW_HOLDERS].n_rows;
    struct pp_table *table = &view->tables[PP_RAW_HOLDERS];
    struct pp_raw_holder *rows = pp_builder_replace_table(builder, table, count * PP_HOLDER_SHARES);
    uint32_t next = 0;

    builder->unused = pp_builder_keep(builder, g_new0(struct pp_blocks, count * PP_HOLDER_SHARES));
    for (size_t i = 0; i < count; i++) {
        const struct pp_raw_holder *holder = &holders[i];
        const struct pp_raw_run *run = &runs[holder->run];
        struct pp_raw_use use = {0};
        for (; next < raw->tables[PP_RAW_USES].n_rows &&
               (uses[next].run != holder->run ? uses[next].run < holder->run
                                              : uses[next].number <= holder->number);
             next++)
            if (uses[next].run == holder->run && uses[next].number == holder->number)
                use = uses[next];
        split_holder(holder, &use, run->flags & PP_RUN_BIOGRAPHY && run->ending == PP_ENDING_EXIT,
                     rows + table->n_rows);
        builder->unused[table->n_rows + PP_VOID] = (struct pp_blocks){use.void_bytes, use.void_blocks};
        table->n_rows += PP_HOLDER_SHARES;
    }
}

static struct state *state_of(struct pp_table *states, uint64_t run, uint64_t number)
{
    return pp_table_row(states, pp_table_add(states, &(struct state){.run = run, .number = number}));
}

/* Holdings and changes are both sorted by run and census. Of the rows for one census, the last holds. */
static void split_holdings(struct pp_profile_builder *builder, struct pp_raw_profile *view)
{
    const struct pp_raw_holding *holding = PP_RAW_ROWS(builder->raw, PP_RAW_HOLDINGS);
    const struct pp_raw_phase_change *change = PP_RAW_ROWS(builder->raw, PP_RAW_PHASE_CHANGES);
    size_t holdings = builder->raw->tables[PP_RAW_HOLDINGS].n_rows;
    size_t changes = builder->raw->tables[PP_RAW_PHASE_CHANGES].n_rows;
    struct pp_table *table = &view->tables[PP_RAW_HOLDINGS];
    struct pp_raw_holding *rows =
        pp_builder_replace_table(builder, table, (holdings + changes) * PP_HOLDER_SHARES);
    struct pp_table states = PP_TABLE_OF(struct state, total);

    while (holdings || changes) {
        const bool is_change =
            !holdings || (changes && (change->run != holding->run ? change->run < holding->run
                                                                  : change->sequence < holding->sequence));
        const uint64_t sequence = is_change ? change->sequence : holding->sequence;
        struct state *state = is_change ? state_of(&states, change->run, change->number)
                                        : state_of(&states, holding->run, holding->number);
        uint64_t shares[PP_HOLDER_SHARES];

        if (is_change) {
            for (enum pp_phase phase = 0; phase < PP_PHASES; phase++)
                state->phases[phase] += change->changes[phase];
            change++;
            changes--;
        } else {
            state->total = holding++->bytes;
            holdings--;
        }
        share_out(state->total, state->phases, shares);
        for (unsigned i = 0; i < PP_HOLDER_SHARES; i++)
            rows[table->n_rows++] = (struct pp_raw_holding){state->run, sequence,
                                                            state->number * PP_HOLDER_SHARES + i, shares[i]};
    }
    pp_table_clear(&states);
}

static void warn_of_gaps(struct pp_profile_builder *builder, size_t unfinished)
{
    const struct pp_dataset *dataset = builder->profile.dataset;
    size_t unwatched = 0;

    for (size_t i = 0; i < dataset->n_units; i++)
        unwatched += !(dataset->units[i].description->header.flags & PP_UNIT_HEAP_USE);
    if (unwatched)
        pp_builder_warn(builder,
                        "%zu of %zu compiled files lack the key heap-use, so a block that only they use may "
                        "be taken as never used",
                        unwatched, dataset->n_units);
    if (unfinished)
        pp_builder_warn(builder,
                        "%zu of the runs did not reach their exit, so the use of the blocks that they still "
                        "held is unknown",
                        unfinished);
}

void pp_split_by_phase(struct pp_profile_builder *builder)
{
    const struct pp_raw_run *runs = PP_RAW_ROWS(builder->raw, PP_RAW_RUNS);
    size_t unfinished = 0;

    for (size_t i = 0; !builder->options->pool && i < builder->profile.dataset->n_runs; i++) {
        builder->profile.has_biography |= (runs[i].flags & PP_RUN_BIOGRAPHY) != 0;
        unfinished += runs[i].flags & PP_RUN_BIOGRAPHY &&
                      (runs[i].ending == PP_ENDING_NONE || runs[i].ending == PP_ENDING_EXEC);
    }
    if (!builder->profile.has_biography)
        return;
    struct pp_raw_profile *view = pp_builder_keep(builder, g_memdup2(builder->raw, sizeof *view));
    split_holders(builder, view);
    split_holdings(builder, view);
    builder->raw = view;
    warn_of_gaps(builder, unfinished);
}
