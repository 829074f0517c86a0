/* What the holders of live blocks are called. Private to this folder. */
#ifndef PP_HOLDERS_H
#define PP_HOLDERS_H

#include "report/model/profile/builder.h"
#include "report/model/profile/heap.h"

/* With a biography, a holder's number modulo this is an enum pp_phase, or PP_PHASES for what is unknown. */
#define PP_HOLDER_SHARES (PP_PHASES + 1)

/* From types' ids to their names, for the caller to free. */
GHashTable *pp_type_names(const struct pp_dataset *dataset);

/* Its centre, file, type or phase. */
const char *pp_holder_name(const struct pp_profile *profile, const struct pp_raw_holder *holder,
                           enum pp_heap_split split, GHashTable *types);

#endif
