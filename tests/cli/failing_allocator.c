/*
 * Linked into a copy of the command with --wrap: the allocation that FAIL_ALLOCATION numbers fails.
 * It says so on standard error, which tells the test that the run got that far. For one thread.
 */
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* In a coverage build the profiler allocates after main, and does not check. */
static void disarm(void)
{
    unsetenv("FAIL_ALLOCATION");
}

static bool must_fail(void)
{
    static long made;
    if (!made++)
        atexit(disarm);
    const char *number = getenv("FAIL_ALLOCATION");
    if (!number || made != strtol(number, NULL, 10))
        return false;
    fputs("allocation failed\n", stderr);
    errno = ENOMEM;
    return true;
}

#define WRAP(name, parameters, arguments)                                                          \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters;                                                                \
    void *__wrap_##name parameters                                                                 \
    {                                                                                              \
        return must_fail() ? NULL : __real_##name arguments;                                       \
    }

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *old, size_t size), (old, size))
WRAP(strdup, (const char *text), (text))
WRAP(strndup, (const char *text, size_t length), (text, length))
/* NOLINTEND(bugprone-reserved-identifier) */
