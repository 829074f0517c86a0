/* --objects: the descriptions inside programs, libraries, objects and archives. */
#ifndef PP_OBJECTS_H
#define PP_OBJECTS_H

#include "report/data/units.h"

/* The regular files at or under a path, sorted; NULL on failure. Links to folders are not followed. */
GPtrArray *pp_find_objects(const char *path, GError **error);

struct pp_object_findings {
    size_t units;
    size_t intermediate; /* objects made by -flto, which hold no description until they are linked */
};

/* Lists the units of one file. A file of any other kind holds none, and is no failure. Thread-safe. */
bool pp_read_object(const char *path, struct pp_units *units, struct pp_object_findings *findings,
                    GError **error);

#endif
