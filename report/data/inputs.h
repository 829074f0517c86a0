/* From the inputs on the command line to data folders and merged files. */
#ifndef PP_INPUTS_H
#define PP_INPUTS_H

#include "report/data/dataset.h"

struct pp_input {
    char *path;
    bool is_folder;
};

/* An array of struct pp_input, each once however many names lead to it; NULL on failure. With
 * `must_hold_data`, an input that leads to no counts is a failure. Adds newly allocated strings to
 * `warnings`. */
GArray *pp_find_inputs(const struct pp_load_options *options, bool must_hold_data, GPtrArray *warnings,
                       GError **error);

/* The names in a folder, sorted; NULL on failure. */
GPtrArray *pp_list_folder(const char *path, GError **error);

/* Whether a file of this name, in a data folder, stands for one or more runs. */
bool pp_is_run_file(const char *name);

#endif
