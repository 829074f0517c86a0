/* SPDX-License-Identifier: MIT */
#include "runtime/hooks/operator_new.h"

#include "runtime/base/elf.h"
#include "runtime/base/symbols.h"
#include "runtime/base/system.h"
#include "runtime/base/text.h"

/* The forms for arrays, and those that do not throw, call these two. */
#if __SIZEOF_SIZE_T__ == 8
#define PLAIN_NEW "_Znwm"
#else
#define PLAIN_NEW "_Znwj"
#endif
#define ALIGNED_NEW PLAIN_NEW "St11align_val_t"

void *plain_new(size_t size) __asm__(PLAIN_NEW) __attribute__((weak));
void *aligned_new(size_t size, size_t alignment) __asm__(ALIGNED_NEW) __attribute__((weak));

static pp_allocator *allocate;

/* After a failure, the library's own function calls the new-handler and throws. */
static PP_COLD void *new_of_nothing(void)
{
    void *block = allocate(0, 1, 0);

    return block ? block : plain_new(0);
}

static void *exact_plain_new(size_t size)
{
    return size ? plain_new(size) : new_of_nothing();
}

static void *exact_aligned_new(size_t size, size_t alignment)
{
    size_t step = alignment < sizeof(void *) ? sizeof(void *) : alignment;
    size_t rounded = pp_round_up(size ? size : 1, step);
    void *block = rounded > size && !(step & (step - 1)) ? allocate(step, rounded, size) : NULL;

    return block ? block : aligned_new(size, alignment);
}

/* A `new` that the program or another library supplies may do anything, and is left alone. */
static bool is_in_cxx_library(const void *function)
{
    struct pp_object object;

    if (!function || !pp_object_at(function, &object) || !*object.path)
        return false;

    struct pp_symbols symbols = pp_symbols_of(object.bias, object.dynamic);
    return pp_exported_function(&symbols, "_ZSt15get_new_handlerv");
}

/* A call that was never made still leads to a stub of its own object. */
static bool leads_to(void *const *place, const ElfW(Sym) * symbol, const void *function)
{
    const void *now = PP_OBSERVE(*place);

    return now == function || (pp_in_one_object(now, place) &&
                               (symbol->st_shndx == SHN_UNDEF || pp_in_one_object(function, place)));
}

static void redirect(const struct pp_object *object, const char *name, const void *function, void *hook)
{
    struct pp_symbols symbols = pp_symbols_of(object->bias, object->dynamic);
    struct pp_elf elf;

    if (pp_in_one_object(object->dynamic, hook) || !pp_elf_of(object, &elf))
        return;
    for (size_t kind = 0; kind < PP_LENGTH(symbols.relocations); kind++) {
        for (size_t i = 0; i < symbols.relocations[kind].count; i++) {
            const ElfW(Rela) *relocation = &symbols.relocations[kind].first[i];
            const ElfW(Sym) *symbol = &symbols.table[PP_RELOCATION_SYMBOL(relocation->r_info)];
            void **place = (void **)(object->bias + relocation->r_offset);

            if (pp_relocates_call(PP_RELOCATION_TYPE(relocation->r_info)) &&
                pp_equal(symbols.names + symbol->st_name, name) && leads_to(place, symbol, function))
                pp_elf_rebind(&elf, place, hook);
        }
    }
}

static void redirect_all(const void *address, const char *name, const void *function, void *hook)
{
    struct pp_object object = {0};

    if (!is_in_cxx_library(function))
        return;
    if (address && pp_object_at(address, &object))
        redirect(&object, name, function, hook);
    while (!address && pp_next_object(&object))
        redirect(&object, name, function, hook);
}

void pp_watch_new(const void *address, pp_allocator *allocator)
{
    allocate = allocator;
    redirect_all(address, PLAIN_NEW, (void *)plain_new, (void *)exact_plain_new);
    redirect_all(address, ALIGNED_NEW, (void *)aligned_new, (void *)exact_aligned_new);
}

bool pp_has_own_new(const void *malloc_function)
{
    return plain_new && pp_in_one_object((void *)plain_new, malloc_function);
}

bool pp_in_operator_new(const void *pc)
{
    struct pp_object object;
    struct pp_elf elf;

    return pp_object_at(pc, &object) && pp_elf_of(&object, &elf) &&
           pp_elf_function_start(&elf, (uintptr_t)pc) == (uintptr_t)plain_new;
}
