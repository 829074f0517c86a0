/* Goes into every link that names -lprofplug, just ahead of the runtime. Its reference keeps --as-needed from
 * dropping a library, or the linker from passing over an archive, that stands before the program's objects.
 * SPDX-License-Identifier: MIT */
#include "core/format/abi.h"

void __profplug_register(const struct pp_module *module);

static void (*const anchor)(const struct pp_module *) __attribute__((used)) = __profplug_register;

/* GNU ld lists a hidden symbol that it defines among a library's exports, unless a second file mentions it.
 */
#define MENTION(symbol) ".weak " symbol "\n.hidden " symbol "\n.set .L" symbol ", " symbol "\n"
__asm__(MENTION("__start_" PP_DESCRIPTION_SECTION) MENTION("__stop_" PP_DESCRIPTION_SECTION));
