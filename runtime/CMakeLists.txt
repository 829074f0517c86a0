# The runtime. It needs libc alone, and is built the same whatever flags the rest of the project gets.

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  set(machine x86_64)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  set(machine aarch64)
  add_compile_options($<$<COMPILE_LANGUAGE:C>:-mno-outline-atomics>)
else()
  message(FATAL_ERROR "The runtime supports x86-64 and AArch64, not ${CMAKE_SYSTEM_PROCESSOR}")
endif()

# See Note [No libc on the slow paths].
set(guest_flags -O2 -ffreestanding -mgeneral-regs-only -fno-stack-protector -U_FORTIFY_SOURCE -fno-lto
    -fno-sanitize=all -fno-strict-aliasing -fvisibility=hidden -fasynchronous-unwind-tables)
add_compile_options("$<$<COMPILE_LANGUAGE:C>:${guest_flags}>")

add_library(pp_runtime_common OBJECT
  arch/${machine}.S libc/glibc.c link/symbol.S
  base/arena.c base/descriptions.c base/elf.c base/elf_file.c base/settings.c base/symbols.c base/system.c base/table.c
  base/text.c
  storage/folder.c storage/listing.c storage/lock.c storage/merge.c storage/merge_counts.c storage/modules.c
  storage/process.c storage/run.c storage/settle.c storage/store.c storage/thread.c
  counts/counters.c
  profile/blocks.c profile/heap.c profile/nodes.c profile/pool_blocks.c profile/pools.c profile/records.c
  profile/biography.c profile/heap_use.c profile/lives.c profile/quiet_map.c
  profile/calls.c profile/code_maps.c profile/samples.c profile/stacks.c
  profile/ticks.c profile/trace.c profile/wall_clock.c
  hooks/ending.c hooks/threads.c
  start.c)
add_library(pp_runtime_static_hooks OBJECT hooks/static.c)
add_library(pp_runtime_anchor OBJECT link/anchor.c)

# What programs load, and what they link against: see Note [Hooks are hidden from the linker]. The second is not
# called lib*, or ldconfig could take it for the first.
set(soname libprofplug.so.1)
add_library(pp_runtime_shared MODULE $<TARGET_OBJECTS:pp_runtime_common>
  hooks/allocation.c hooks/exec.c hooks/lifecycle.c hooks/mappings.c hooks/names.c hooks/openmp.c
  hooks/operator_new.c hooks/shared.c)
add_library(pp_runtime_interface MODULE link/interface.c link/symbol.S)
target_link_options(pp_runtime_shared PRIVATE -fno-sanitize=all LINKER:-soname,${soname},-z,now,-z,nodelete,-z,defs)
target_link_options(pp_runtime_interface PRIVATE -fno-sanitize=all -nostdlib LINKER:-soname,${soname})
set_target_properties(pp_runtime_shared PROPERTIES PREFIX "" SUFFIX "" OUTPUT_NAME ${soname})
set_target_properties(pp_runtime_interface PROPERTIES PREFIX "" OUTPUT_NAME profplug-interface)

# One object, since a weak reference takes nothing out of an archive, with its own names made local.
set(lib ${PP_PREFIX}/lib)
set(static_objects $<TARGET_OBJECTS:pp_runtime_common> $<TARGET_OBJECTS:pp_runtime_static_hooks>)
add_custom_command(OUTPUT ${lib}/profplug-runtime.a
  COMMAND ${CMAKE_LINKER} -r -T ${CMAKE_CURRENT_SOURCE_DIR}/link/one_object.ld -o profplug.o ${static_objects}
  COMMAND ${CMAKE_OBJCOPY} --localize-hidden profplug.o
  COMMAND ${CMAKE_AR} rcsD ${lib}/profplug-runtime.a profplug.o
  DEPENDS link/one_object.ld pp_runtime_common pp_runtime_static_hooks ${static_objects}
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_command(OUTPUT ${lib}/profplug-anchor.o
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:pp_runtime_anchor> ${lib}/profplug-anchor.o
  DEPENDS pp_runtime_anchor $<TARGET_OBJECTS:pp_runtime_anchor>
  VERBATIM)

# Linker scripts, so that -lprofplug works anywhere on the line. Their names are sought beside them.
file(CONFIGURE OUTPUT ${lib}/libprofplug.so CONTENT "INPUT(profplug-anchor.o profplug-interface.so)\n")
file(CONFIGURE OUTPUT ${lib}/libprofplug.a CONTENT "INPUT(profplug-anchor.o profplug-runtime.a)\n")
configure_file(profplug.h ${PP_PREFIX}/include/profplug.h COPYONLY)

add_custom_target(pp_runtime ALL DEPENDS ${lib}/profplug-anchor.o ${lib}/profplug-runtime.a)
add_dependencies(pp_runtime pp_runtime_shared pp_runtime_interface)

install(TARGETS pp_runtime_shared pp_runtime_interface LIBRARY DESTINATION lib)
install(FILES ${lib}/libprofplug.so ${lib}/libprofplug.a ${lib}/profplug-anchor.o ${lib}/profplug-runtime.a
        DESTINATION lib)
install(FILES profplug.h DESTINATION include)
