/* Compares the inputs with the outputs. */
#include "overlap.h"
#include "message.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_same(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Does the path exist, and is it the folder or below it? */
static bool lies_in(const char *path, const char *folder)
{
    char *outer = folder ? realpath(folder, NULL) : NULL;
    char *inner = outer ? realpath(path, NULL) : NULL;
    size_t length = inner && outer[1] ? strlen(outer) : 0;
    bool inside =
        inner && strncmp(inner, outer, length) == 0 && (inner[length] == '/' || !inner[length]);
    free(outer);
    free(inner);
    return inside;
}

static bool check_output(const struct settings *settings, const char *output, const char *input,
                         const struct stat *input_status)
{
    struct stat status;
    if (!output || stat(output, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    bool is_walked = S_ISDIR(input_status->st_mode) && lies_in(output, input) &&
                     !lies_in(output, settings->out_dir);
    if (is_walked || is_same(&status, input_status))
        return message_fail(settings, output, "this output is one of the inputs; choose another");
    return true;
}

static bool check_input(const struct settings *settings, const char *input)
{
    struct stat status, standard;
    bool is_standard = strcmp(input, "-") == 0;
    if ((is_standard ? fstat(STDIN_FILENO, &status) : stat(input, &status)) != 0)
        return true;
    if (!is_standard && lies_in(input, settings->out_dir))
        return message_fail(settings, input, "this input lies in --out-dir; choose another folder");
    if (S_ISREG(status.st_mode) && fstat(STDOUT_FILENO, &standard) == 0 &&
        is_same(&status, &standard))
        return message_fail(settings, input, "this input is also the standard output");
    return check_output(settings, settings->output, input, &status) &&
           check_output(settings, settings->stats, input, &status);
}

bool overlap_spares(const struct settings *settings, const char *path)
{
    struct stat status;
    return stat(path, &status) != 0 || (check_output(settings, settings->output, path, &status) &&
                                        check_output(settings, settings->stats, path, &status));
}

static bool stat_folder_of(const char *path, struct stat *status)
{
    char folder[PATH_MAX];
    int length = (int)(basename(path) - path);
    return snprintf(folder, sizeof folder, "%.*s.", length, path) < (int)sizeof folder &&
           stat(folder, status) == 0;
}

/* Neither need exist yet. */
static bool name_one_file(const char *a, const char *b)
{
    struct stat first, second;
    if (stat(a, &first) == 0 && stat(b, &second) == 0)
        return S_ISREG(first.st_mode) && is_same(&first, &second);
    return strcmp(basename(a), basename(b)) == 0 && stat_folder_of(a, &first) &&
           stat_folder_of(b, &second) && is_same(&first, &second);
}

bool overlap_check(const struct settings *settings)
{
    if (settings->output && settings->stats && name_one_file(settings->output, settings->stats))
        return message_fail(settings, NULL, "--output and --stats name the same file");
    for (size_t i = 0; i < settings->input_count; i++)
        if (!check_input(settings, settings->inputs[i]))
            return false;
    return true;
}

void overlap_add_descriptor(struct own_files *own, int descriptor)
{
    if (own->count < sizeof own->files / sizeof *own->files &&
        fstat(descriptor, &own->files[own->count]) == 0)
        own->count++;
}

bool overlap_is_own(const struct own_files *own, const struct stat *file)
{
    for (size_t i = 0; i < own->count; i++)
        if (is_same(&own->files[i], file))
            return true;
    return false;
}
