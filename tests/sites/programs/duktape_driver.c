/* Runs a script in Duktape, the same way in every build: Duktape hashes addresses, so the heap is at a fixed one. */
#include <duktape.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum { ARENA_SIZE = 256 << 20, HEADER = 16 };

static char *arena;

static const char script[] =
    "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }\n"
    "function Point(x) { this.x = x; }\n"
    "Object.defineProperty(Point.prototype, 'twice', {get: function () { return this.x << 1; }});\n"
    "var rows = [], sum = fib(12), seed = 7;\n"
    "for (var i = 0; i < 200; i++) {\n"
    "  seed = (seed * 1103 + 12345) % 65521;\n"
    "  rows.push({id: seed, name: 'row-\\u00e9' + seed.toString(16), tags: [i / 3, null, i % 7 > 2]});\n"
    "}\n"
    "rows = JSON.parse(JSON.stringify(rows, null, 2)).concat(CBOR.decode(CBOR.encode(rows.slice(0, 9))));\n"
    "rows.forEach(function (row) {\n"
    "  try { if (row.id % 13 === 0) throw new RangeError(row.name); }\n"
    "  catch (e) { sum += e.message.length; } finally { sum++; }\n"
    "  switch (row.id & 3) { case 0: sum += new Point(row.id).twice; break; case 1: sum--; default: sum ^= 5; }\n"
    "  sum += row.name.replace(/([a-f]+)|\\d{2,}?$/gi, '$1_').toUpperCase().split('-').length;\n"
    "  for (var key in row) sum += encodeURIComponent(key + row[key]).length + parseFloat(row.tags[0].toFixed(2));\n"
    "});\n"
    "sum += new Uint16Array([1, 2, 3]).subarray(1)[1] + new Proxy({}, {get: function () { return 1; }}).a;\n"
    "sum += Date.parse(new Date(86400e3 * 365).toISOString()) % 97 + eval('1 + 2') + Math.max(1, Math.sqrt(2));\n"
    "sum += Duktape.dec('base64', Duktape.enc('base64', 'text')).length;\n"
    "sum";

static void *allocate(void *unused, duk_size_t size)
{
    char *block = arena + HEADER;

    (void)unused;
    memcpy(arena, &size, sizeof size);
    arena = block + (size + HEADER - 1) / HEADER * HEADER;
    return block;
}

static void *reallocate(void *unused, void *old, duk_size_t size)
{
    void *block = allocate(unused, size);
    duk_size_t old_size = 0;

    if (old) {
        memcpy(&old_size, (char *)old - HEADER, sizeof old_size);
        memcpy(block, old, old_size < size ? old_size : size);
    }
    return block;
}

static void release(void *unused, void *block)
{
    (void)unused;
    (void)block;
}

int main(void)
{
    arena = mmap((void *)0x200000000, ARENA_SIZE, PROT_READ | PROT_WRITE,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
    if (arena == MAP_FAILED)
        return 1;

    duk_context *context = duk_create_heap(allocate, reallocate, release, NULL, NULL);
    int failed = duk_peval_string(context, script);
    puts(duk_safe_to_string(context, -1));
    duk_destroy_heap(context);
    return failed;
}
