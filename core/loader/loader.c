/* profplug.so: the one file that users name, for either compiler. It loads the back end that was built for
 * the compiler it finds itself in. GCC calls plugin_init; Clang only loads the file, hence the constructor.
 */
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXPORT __attribute__((visibility("default")))

enum { OLDEST_LLVM = 3, NEWEST_LLVM_WITHOUT_QUERY = 15 };

/* The start of GCC's plugin_gcc_version. */
struct gcc_version {
    const char *basever, *datestamp, *devphase, *revision, *configuration;
};

EXPORT int plugin_is_GPL_compatible;

static void find_folder(char folder[PATH_MAX])
{
    Dl_info self;
    char path[PATH_MAX] = "./";

    if (dladdr((void *)find_folder, &self) && !realpath(self.dli_fname, path))
        strcpy(path, "./");
    snprintf(folder, PATH_MAX, "%.*s/profplug", (int)(strrchr(path, '/') - path), path);
}

static void explain_absence(const char *folder, const char *name)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort), listed = 0;

    fprintf(stderr, "profplug: error: there is no back end for this compiler, %s, in %s (it has", name,
            folder);
    for (int i = 0; i < count; i++) {
        const char *file = entries[i]->d_name, *suffix = strrchr(file, '.');
        if (suffix && strcmp(suffix, ".so") == 0)
            fprintf(stderr, "%s %.*s", listed++ ? "," : "", (int)(suffix - file), file);
        free(entries[i]);
    }
    if (count >= 0)
        free(entries);
    fprintf(stderr,
            "%s); install the compiler's plugin headers, then build profplug again with the compiler "
            "in -DPROFPLUG_COMPILERS\n",
            listed ? "" : " none");
}

/* Binding is lazy because a back end refers to functions that only some of GCC's front ends have. */
static void *load_back_end(const char *name)
{
    char folder[PATH_MAX], path[PATH_MAX + NAME_MAX];

    find_folder(folder);
    snprintf(path, sizeof path, "%s/%s.so", folder, name);

    void *back_end = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    if (back_end)
        return back_end;
    if (access(path, F_OK) == 0)
        fprintf(stderr, "profplug: error: %s; build profplug again for this compiler\n", dlerror());
    else
        explain_absence(folder, name);
    return NULL;
}

/* The value of one of GCC's configure options, which ends at a space. */
static const char *configured(const struct gcc_version *version, const char *option, int *length)
{
    const char *at = strstr(version->configuration, option);

    at = at ? at + strlen(option) : "";
    *length = (int)strcspn(at, " ");
    return at;
}

/* A cross compiler lays out its structures for its target, so it needs a back end of its own. */
EXPORT int plugin_init(void *arguments, struct gcc_version *version)
{
    char name[NAME_MAX / 2];
    int host_length, length;
    const char *host = configured(version, "--host=", &host_length);
    const char *target = configured(version, "--target=", &length);
    bool cross = length && (length != host_length || strncmp(host, target, length) != 0);

    snprintf(name, sizeof name, "gcc-%s%s%.*s", version->basever, cross ? "-" : "", cross ? length : 0,
             target);

    /* A failure that is returned would get a second, vaguer message from GCC. */
    void *back_end = load_back_end(name);
    if (!back_end)
        exit(EXIT_FAILURE);

    int (*init)(void *, struct gcc_version *) = dlsym(back_end, "pp_gcc_init");
    return init ? init(arguments, version) : 1;
}

static unsigned llvm_major_version(void)
{
    void (*query)(unsigned *, unsigned *, unsigned *) = dlsym(RTLD_DEFAULT, "LLVMGetVersion");
    unsigned major = 0, minor, patch;

    if (query)
        query(&major, &minor, &patch);
    for (unsigned guess = NEWEST_LLVM_WITHOUT_QUERY; !major && guess >= OLDEST_LLVM; guess--) {
        char tag[sizeof "LLVM_4294967295"];
        snprintf(tag, sizeof tag, "LLVM_%u", guess);
        if (dlvsym(RTLD_DEFAULT, "LLVMContextCreate", tag))
            major = guess;
    }
    return major;
}

/* Clang ignores the arguments of a plugin that has not registered, and would compile plain code. */
static void refuse_host(const char *fault)
{
    char path[PATH_MAX];

    fprintf(stderr,
            "profplug: error: no back end can serve %s, which %s; use GCC, or a Clang that is linked to "
            "its shared libraries, as distributions build it\n",
            realpath("/proc/self/exe", path) ? path : program_invocation_name, fault);
    exit(EXIT_FAILURE);
}

__attribute__((constructor)) static void load_into_clang(void)
{
    char name[sizeof "clang-4294967295"];

    if (!dlsym(RTLD_DEFAULT, "_ZN5clang22getClangFullCPPVersionB5cxx11Ev") &&
        !dlsym(RTLD_DEFAULT, "_ZN5clang22getClangFullCPPVersionEv")) {
        if (!dlsym(RTLD_DEFAULT, "register_callback")) /* GCC's */
            refuse_host("offers plugins none of its functions");
        return;
    }
    unsigned major = llvm_major_version();
    if (!major)
        refuse_host("does not tell its version of LLVM");
    snprintf(name, sizeof name, "clang-%u", major);
    if (!load_back_end(name))
        exit(EXIT_FAILURE);
}
