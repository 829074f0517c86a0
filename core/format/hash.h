/* The hashes that stored data depends on. They can never change. */
#ifndef PP_HASH_H
#define PP_HASH_H

#include <stddef.h>
#include <stdint.h>

/* XXH3, 64 bits. */
uint64_t pp_hash(const void *bytes, size_t size);

/* The same for a source text, whatever its line ends, byte-order mark or final newline. */
uint64_t pp_hash_source(const char *text, size_t size);

#endif
