#include "core/launcher/ccache.h"

#include "core/launcher/compilers.h"

#include <glib.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Note [ccache and edits that the preprocessor drops]
 *
 * An object holds a hash of each source's whole text. When ccache has not seen a text, it compares the
 * preprocessor's output, so after an edit to a comment it would serve the old object, and reports would call
 * its data stale. Its depend mode compares whole texts only, but needs -MD; failing that, comments are kept.
 */
void pp_ccache_see_every_edit(void)
{
    g_setenv("CCACHE_DEPEND", "1", FALSE);
    g_setenv("CCACHE_COMMENTS", "1", FALSE);
}

void pp_ccache_see_keys(const char *keys)
{
    const char *own = g_getenv("CCACHE_NAMESPACE");
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, keys, -1);
    g_autofree char *space = g_strdup_printf("%sprofplug-%.16s", own ? own : "", digest);
    g_setenv("CCACHE_NAMESPACE", space, TRUE);
}

static bool parent_is_ccache(void)
{
    g_autofree char *link = g_strdup_printf("/proc/%d/exe", getppid());
    g_autofree char *parent = g_file_read_link(link, NULL);
    return parent && g_str_has_suffix(parent, "/ccache");
}

/* A ccache before the link takes the link for the compiler, so it sees neither the keys nor the real one. It
 * does hash what the preprocessor prints, on either stream. Its direct mode would skip the preprocessor the
 * next time, but not once a header has named the time of day. */
char **pp_ccache_reveal_link(const char *prefix, const char *keys, const char *const *command)
{
    if (!g_strv_contains(command, "-E") || !parent_is_ccache())
        return g_strdupv((char **)command);

    g_autofree char *real = pp_real_compiler(*command);
    struct stat status;
    if (real && stat(real, &status) == 0)
        fprintf(stderr, "profplug: %s of %lld, with the keys [%s]\n", real, (long long)status.st_mtime, keys);

    g_autofree char *header = g_build_filename(prefix, "lib", "profplug", "not_direct.h", NULL);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (; *command; command++)
        g_strv_builder_add(words, *command);
    g_strv_builder_add(words, "-C");
    g_strv_builder_add(words, "-imacros");
    g_strv_builder_add(words, header);
    return g_strv_builder_end(words);
}
