/* Goes into every link that names -lprofplug, just ahead of the runtime. Its reference keeps --as-needed from
 * dropping a library, or the linker from passing over an archive, that stands before the program's objects.
 * SPDX-License-Identifier: MIT */
#include "core/format/abi.h"

void __profplug_register(const struct pp_module *module);

static void (*const anchor)(const struct pp_module *) __attribute__((used)) = __profplug_register;
