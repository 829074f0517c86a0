/* A small program in each language, and the counts that its report must have. */
#ifndef PP_LAUNCHER_SAMPLES_H
#define PP_LAUNCHER_SAMPLES_H

struct pp_sample {
    const char *driver_pattern;
    const char *file;
    const struct pp_sample_line *lines;
    const char *entries; /* of each centre under `auto`, by name, as in "f 2, main 1" */
};

const struct pp_sample *pp_sample_for(const char *compiler);

/* The caller frees both results with g_free(). */
char *pp_sample_text(const struct pp_sample *sample);

/* The first wrong count in the output of profreport --json, or NULL. */
char *pp_sample_fault(const struct pp_sample *sample, const char *json);

#endif
