/* Tells an exec from a death. libc's own forms do not go through one another. SPDX-License-Identifier: MIT */
#include <stdarg.h>
#include <unistd.h>

#include "runtime/hooks/ending.h"
#include "runtime/hooks/hooks.h"
#include "runtime/libc/libc.h"

PP_HOOKED(execve);
PP_HOOKED(execvpe);
PP_HOOKED(fexecve);

static int failed(int result)
{
    pp_expect_ending(PP_ENDING_NONE);
    return result;
}

static int replace_by_path(const char *path, char *const argv[], char *const envp[])
{
    pp_expect_ending(PP_ENDING_EXEC);
    return failed(PP_NEXT(execve)(path, argv, envp));
}

static int replace_by_search(const char *file, char *const argv[], char *const envp[])
{
    pp_expect_ending(PP_ENDING_EXEC);
    return failed(PP_NEXT(execvpe)(file, argv, envp));
}

PP_EXPORT int execve(const char *path, char *const argv[], char *const envp[])
{
    return replace_by_path(path, argv, envp);
}

PP_EXPORT int execv(const char *path, char *const argv[])
{
    return replace_by_path(path, argv, environ);
}

PP_EXPORT int execvpe(const char *file, char *const argv[], char *const envp[])
{
    return replace_by_search(file, argv, envp);
}

PP_EXPORT int execvp(const char *file, char *const argv[])
{
    return replace_by_search(file, argv, environ);
}

#if PP_HAS_EXECVEAT
PP_HOOKED(execveat);

PP_EXPORT int execveat(int fd, const char *path, char *const argv[], char *const envp[], int flags)
{
    pp_expect_ending(PP_ENDING_EXEC);
    return failed(PP_NEXT(execveat)(fd, path, argv, envp, flags));
}
#endif

PP_EXPORT int fexecve(int fd, char *const argv[], char *const envp[])
{
    pp_expect_ending(PP_ENDING_EXEC);
    return failed(PP_NEXT(fexecve)(fd, argv, envp));
}

static int replace_by_list(__typeof__(execve) *replace, bool has_environment, const char *file,
                           const char *first, va_list rest)
{
    size_t count = 1;
    va_list counted;

    va_copy(counted, rest);
    for (const char *argument = first; argument; argument = va_arg(counted, const char *))
        count++;
    va_end(counted);

    char *argv[count];
    argv[0] = (char *)first;
    for (size_t i = 1; i < count; i++)
        argv[i] = va_arg(rest, char *);
    return replace(file, argv, has_environment ? va_arg(rest, char **) : environ);
}

#define LIST_FORM(name, path, replace, has_environment)                                                      \
    PP_EXPORT int name(const char *(path), const char *arg, ...)                                             \
    {                                                                                                        \
        va_list rest;                                                                                        \
        va_start(rest, arg);                                                                                 \
        int result = replace_by_list(replace, has_environment, path, arg, rest);                             \
        va_end(rest);                                                                                        \
        return result;                                                                                       \
    }

LIST_FORM(execl, path, replace_by_path, false)
LIST_FORM(execle, path, replace_by_path, true)
LIST_FORM(execlp, file, replace_by_search, false)
