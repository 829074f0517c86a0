# The runtime. It needs libc alone, and is built the same whatever flags the rest of the project gets.

# The compiler is asked what it builds for, since a flag such as -m32 changes that.
include(CheckCSourceCompiles)
function(pp_target_is result condition)
  set(CMAKE_REQUIRED_QUIET ON)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_c_source_compiles("#include <stdio.h>\n#if ${condition}\nint yes;\n#else\n#error\n#endif" ${result})
endfunction()
pp_target_is(PP_X86_64 "defined __x86_64__ && defined __LP64__")
pp_target_is(PP_AARCH64 "defined __AARCH64EL__ && defined __LP64__")
pp_target_is(PP_GLIBC "defined __GLIBC__")
pp_target_is(PP_GLIBC_2_34 "__GLIBC_MINOR__ >= 34")
pp_target_is(PP_GLIBC_2_35 "__GLIBC_MINOR__ >= 35")

# See Note [No libc on the slow paths].
set(guest_flags -O2 -ffreestanding -fno-stack-protector -U_FORTIFY_SOURCE -fno-lto -fno-sanitize=all
    -fno-strict-aliasing -fvisibility=hidden -fasynchronous-unwind-tables)
if(PP_X86_64)
  set(machine arch/x86_64.S)
  list(APPEND guest_flags -mgeneral-regs-only)
elseif(PP_AARCH64)
  set(machine arch/aarch64.S)
  list(APPEND guest_flags -mgeneral-regs-only -mno-outline-atomics)
else()
  set(machine arch/portable.c portable_entries.c)
  list(APPEND guest_flags -U_TIME_BITS -U_FILE_OFFSET_BITS -D_FILE_OFFSET_BITS=64)
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:C>:${guest_flags}>")

set(libc libc/common.c libc/$<IF:$<BOOL:${PP_GLIBC}>,glibc,musl>.c
    libc/objects_$<IF:$<BOOL:${PP_GLIBC_2_35}>,found,listed>.c)
if(PP_GLIBC AND NOT PP_GLIBC_2_34)
  set(parts_of_libc -lpthread -ldl)
endif()

add_library(pp_runtime_common OBJECT
  ${machine} ${libc} link/symbol.c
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
add_library(pp_runtime_interface MODULE link/interface.c link/symbol.c)
target_link_libraries(pp_runtime_shared PRIVATE ${parts_of_libc})
target_link_options(pp_runtime_shared PRIVATE -fno-sanitize=all LINKER:-soname,${soname},-z,now,-z,nodelete,-z,defs)
target_link_options(pp_runtime_interface PRIVATE -fno-sanitize=all -nostdlib LINKER:-soname,${soname})
set_target_properties(pp_runtime_shared PROPERTIES PREFIX "" SUFFIX "" OUTPUT_NAME ${soname})
set_target_properties(pp_runtime_interface PROPERTIES PREFIX "" OUTPUT_NAME profplug-interface)

# One object, since a weak reference takes nothing out of an archive, with its own names made local.
set(lib ${PP_PREFIX}/lib)
separate_arguments(target_flags UNIX_COMMAND "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS}")
list(FILTER target_flags INCLUDE REGEX "^(-m|--target=)")
if(CMAKE_C_COMPILER_TARGET)
  list(APPEND target_flags --target=${CMAKE_C_COMPILER_TARGET})
  execute_process(COMMAND ${CMAKE_C_COMPILER} ${target_flags} -print-prog-name=objcopy
                  OUTPUT_VARIABLE CMAKE_OBJCOPY OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
list(JOIN parts_of_libc " " parts_of_libc)
set(static_objects $<TARGET_OBJECTS:pp_runtime_common> $<TARGET_OBJECTS:pp_runtime_static_hooks>)
add_custom_command(OUTPUT ${lib}/profplug-runtime.a
  COMMAND ${CMAKE_C_COMPILER} ${target_flags} -nostdlib -r -Wl,--force-group-allocation,--build-id=none
          -T ${CMAKE_CURRENT_SOURCE_DIR}/link/one_object.ld -o profplug.o ${static_objects}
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
file(CONFIGURE OUTPUT ${lib}/libprofplug.a CONTENT "INPUT(profplug-anchor.o profplug-runtime.a ${parts_of_libc})\n")
configure_file(profplug.h ${PP_PREFIX}/include/profplug.h COPYONLY)

add_custom_target(pp_runtime ALL DEPENDS ${lib}/profplug-anchor.o ${lib}/profplug-runtime.a)
add_dependencies(pp_runtime pp_runtime_shared pp_runtime_interface)

install(TARGETS pp_runtime_shared pp_runtime_interface LIBRARY DESTINATION lib)
install(FILES ${lib}/libprofplug.so ${lib}/libprofplug.a ${lib}/profplug-anchor.o ${lib}/profplug-runtime.a
        DESTINATION lib)
install(FILES profplug.h DESTINATION include)
