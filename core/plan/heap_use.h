/* What the key heap-use adds to every function of a file, whatever the filters say.
 *
 * Note [Watching the heap]
 *
 * After inlining, the adapter adds these ordinary calls. Their arguments are pointers.
 *
 *   __profplug_touch(address)
 *       Before a load or a store that may be in a heap block. Note [The quiet map] spares most, and most of
 *       the next.
 *   __profplug_hand(callee, address)
 *       Before a call, for each pointer among its arguments. It is a touch unless the callee has these probes
 *       itself. A built-in is NULL.
 *   __profplug_returned(callee, result)
 *       After a call of anything but a built-in. The callee may have slept, or be malloc called through a
 *       pointer. A result that is no pointer is NULL.
 *   __profplug_allocated(block), __profplug_allocated_at(&block)
 *       After a call of an allocator. Other blocks were allocated by code without probes, which is taken to
 *       use them all their life.
 *   __profplug_watched(function)
 *       In a constructor, for each function of the file that others can call.
 *   __profplug_find_quiet_map(&map, &mask)
 *       In the same constructor, for two variables of the file. They start as "\1" and 0.
 *
 * A call of a function whose body is in this file gets none of them.
 */
#ifndef PP_HEAP_USE_H
#define PP_HEAP_USE_H

enum pp_callee_kind {
    PP_CALLEE_USES,         /* its arguments are handed to it */
    PP_CALLEE_IGNORES,      /* it frees its argument or asks about it, or is the runtime's */
    PP_CALLEE_ALLOCATES,    /* it returns a new block */
    PP_CALLEE_ALLOCATES_AT, /* it stores one where its first argument points */
};

enum pp_callee_kind pp_kind_of_callee(const char *symbol);

#endif
