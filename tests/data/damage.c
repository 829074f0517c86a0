/* Bad files get exit status 2 and their name: never a crash, and never a wrong number. */
#include "core/format/hash.h"
#include "report/data/merged.h"
#include "tests/data/synthetic.h"

static const struct ppt_centre centres[] = {{.name = "main"}, {.name = "f"}};

static struct ppt_live *small_run(const GByteArray *description, uint64_t id)
{
    struct ppt_live *live = ppt_begin_run(description, id);

    ppt_spend(live, ppt_enter(live, ppt_enter(live, PP_NODE_ROOT, 0, 1), 1, 3), 2, 100);
    ppt_add_counters(live, (const uint64_t[]){1, 3}, 2);
    return live;
}

static struct ppt_live *plain_run(uint64_t id)
{
    return small_run(ppt_describe(centres, 2, 2), id);
}

static char *only(const char *pattern)
{
    return g_strchomp(ppt_ok("ls %s", pattern));
}

static void expect_refusal(const char *arguments, const char *name, const char *fault)
{
    const struct ppt_result result = ppt_run("profreport %s", arguments);

    PPT_EXPECT_EQ(result.status, 2);
    PPT_EXPECT_HAS(result.err, name);
    PPT_EXPECT_HAS(result.err, fault);
    PPT_EXPECT_TEXT(result.out, "");
}

/* The merged form of an input; NULL if it is refused with the name of `path`. */
static GBytes *try_reading(const char *input, const char *path)
{
    g_autoptr(GError) error = NULL;
    struct pp_dataset *dataset =
        pp_dataset_load(&(struct pp_load_options){.inputs = (const char *[]){input, NULL}}, &error);

    cr_assert(dataset || strstr(error->message, path), "%s", error ? error->message : "");
    GBytes *merged = dataset ? pp_dataset_merged(dataset) : NULL;
    pp_dataset_free(dataset);
    return merged;
}

/* A change may go unnoticed only where it changes nothing. */
static void damage_everywhere(const char *input, const char *path, size_t stride)
{
    GByteArray *bytes = ppt_read_bytes(path);
    GBytes *sound = try_reading(input, path);

    cr_assert(sound);
    for (size_t at = 0; at < bytes->len; at += stride) {
        ppt_write_bytes(path, bytes->data, at);
        cr_assert(!try_reading(input, path), "%s cut at %zu", path, at);

        bytes->data[at] ^= 1 << at % 8;
        ppt_write_bytes(path, bytes->data, bytes->len);
        bytes->data[at] ^= 1 << at % 8;
        g_autoptr(GBytes) read = try_reading(input, path);
        cr_assert(!read || g_bytes_equal(read, sound), "%s changed at %zu", path, at);
    }
    ppt_write_bytes(path, bytes->data, bytes->len);
}

Test(damage, is_found_at_every_byte_of_live_units_and_merged_files)
{
    damage_everywhere("data", ppt_save_run(plain_run(1), "data"), 1);
    damage_everywhere("data", only("data/*/*.ppunits"), 1);
    ppt_ok("profreport data --merge=all");
    damage_everywhere("all", "all", 1);
}

Test(damage, is_found_all_over_a_totals_file)
{
    ppt_ok("cp -r \"$SOURCE\"/tests/data/version-1/folder data && rm data/*.pplive");
    damage_everywhere("data", only("data/*.pptotals"), 13);
}

Test(damage, each_kind_of_bad_file_names_its_fault)
{
    const char *path = ppt_save_run(plain_run(1), "data");

    ppt_ok("profreport --merge=good && cp %s good.live", path);
    ppt_ok("head -c 100 good >short && echo notes >text && : >empty && mkfifo pipe");
    ppt_ok("{ head -c 4 good; printf '\\2\\0\\0\\0'; tail -c +9 good; } >newer");
    expect_refusal("short", "short: ", "cut short");
    expect_refusal("text", "text: ", "not a profplug merged file");
    expect_refusal("empty", "empty: ", "not a profplug merged file, nor any other input: it is empty");
    expect_refusal("pipe", "pipe: ", "not a regular file");
    expect_refusal("newer", "newer: written by a newer profplug", "upgrade");
    expect_refusal("absent", "absent: ", "No such file");
    expect_refusal(path, path, "name the folder");

    ppt_ok("printf '\\2' | dd of=%s bs=1 seek=4 conv=notrunc", path);
    expect_refusal("", path, "newer profplug");
    ppt_ok("cp text %s", path);
    expect_refusal("", path, "not a profplug data file");
    ppt_ok("rm %s && mkfifo %s", path, path);
    expect_refusal("", path, "not a regular file");
    ppt_ok("rm %s && cp good.live %s && rm -r data/profplug-units", path, path);
    expect_refusal("", ".ppunits", "No such file");
}

Test(damage, a_description_must_hold_what_it_refers_to)
{
    GByteArray *description = ppt_describe(centres, 2, 2);
    struct pp_term_entry *last_term = (struct pp_term_entry *)(description->data + description->len) - 1;

    last_term->counter = 2;
    ppt_reseal(description);
    ppt_save_run(small_run(description, 1), "data");
    expect_refusal("", ".ppunits", "refers to something that it does not hold");
}

Test(damage, a_skipped_file_leaves_no_counts_and_gates_refuse)
{
    struct ppt_live *bad = plain_run(2);

    ppt_save_run(plain_run(1), "data");
    PPT_ROW(bad, PP_ROW_NODE, struct pp_node_row, .id = 99, .parent = 98, .centre = PPT_CENTRE(0));
    const char *path = ppt_save_run(bad, "data");
    expect_refusal("", path, "--skip-damaged");

    const struct ppt_result result = ppt_run("profreport --skip-damaged --json=- --merge=all");
    json_t *report = ppt_parse_json(result.out);
    PPT_EXPECT_EQ(result.status, 0);
    PPT_EXPECT_HAS(result.err, ppt_format("skipped %s", path));
    PPT_EXPECT_EQ(ppt_entries(report, "f"), 3);
    PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 2), 3);
    PPT_EXPECT_EQ(ppt_run("profreport --skip-damaged --fail-under-line=1").status, 2);
    PPT_EXPECT_HAS(ppt_run("profreport all --fail-under-line=1").err, "incomplete");
    expect_refusal(ppt_format("--skip-damaged %s", path), path, "no data");
}

Test(damage, lost_or_undescribed_counts_make_the_data_incomplete)
{
    struct ppt_live *live = plain_run(1);

    ppt_save_run(live, "sound");
    ppt_ok("cp -r sound lost && : >lost/0.pplost");
    ppt_enter(live, PP_NODE_ROOT, 5, 4);
    ppt_save_run(live, "centre");
    live = plain_run(1);
    PPT_ROW(live, PP_ROW_COUNTERS, struct pp_counters_row, .unit = 1);
    ppt_save_run(live, "unit");

    cr_expect(json_is_false(ppt_json(ppt_report("sound"), "incomplete")));
    cr_expect(json_is_true(ppt_json(ppt_report("lost"), "incomplete")));
    cr_expect(json_is_true(ppt_json(ppt_report("unit"), "incomplete")));
    cr_expect(json_is_true(ppt_json(ppt_report("centre"), "incomplete")));
    PPT_EXPECT_EQ(ppt_entries(ppt_report("centre"), "(unknown)"), 4);
}

Test(damage, rows_and_sections_of_later_releases_are_skipped)
{
    struct ppt_live *live = plain_run(1);

    ppt_add_row(live, 999, &(struct pp_row){0}, sizeof(struct pp_row), "later", 5);
    ppt_save_run(live, "data");
    ppt_ok("profreport data --merge=all");

    GByteArray *merged =
        g_byte_array_append(ppt_read_bytes("all"), (const uint8_t *)"\x7f\x03new\x04\x02\x7e\x00", 9);
    struct pp_merged_header *header = (void *)merged->data;
    header->size = merged->len;
    header->checksum = pp_hash(header + 1, merged->len - sizeof *header);
    ppt_write_bytes("later", merged->data, merged->len);
    ppt_ok("profreport later --merge=- | cmp - all");
}

static void save_chain(uint32_t depth, const char *folder)
{
    struct ppt_centre *chain = g_new0(struct ppt_centre, depth);
    uint64_t node = PP_NODE_ROOT;

    for (uint32_t i = 0; i < depth; i++)
        chain[i].name = ppt_format("f%u", i);
    struct ppt_live *live = ppt_begin_run(ppt_describe(chain, depth, 0), 1);
    for (uint32_t i = 0; i < depth; i++)
        node = ppt_enter(live, node, i, 1);
    ppt_spend(live, node, 1, 8);
    ppt_save_run(live, folder);
}

Test(limits, the_deepest_tree_needs_no_stack_and_a_deeper_one_is_refused)
{
    save_chain(PP_MAX_DEPTH, "deep");
    ppt_ok("ulimit -s 256 && profreport deep --tree --json --merge=all >tree");
    PPT_EXPECT_TEXT(ppt_row_with(ppt_ok("tail -n 2 tree"), "f99999"),
                    "1 100.0% 100.0% 100.0% 100.0% 1 [100000] f99999 a.c:100000");
    PPT_EXPECT_TEXT(ppt_ok("grep -c '\"children\"' profplug.json"), "100001\n");

    save_chain(PP_MAX_DEPTH + 1, "deeper");
    expect_refusal("deeper", ".pplive", "past the limit of 100000");
}

Test(limits, a_huge_merged_file_is_refused_unread)
{
    const struct pp_merged_header header = {PP_MERGED_MAGIC, PP_MERGED_VERSION, UINT64_C(1) << 36, 0};

    ppt_write_bytes("huge", &header, sizeof header);
    ppt_ok("truncate -s 64G huge");
    expect_refusal("huge", "huge: ", "past the limit");
}
