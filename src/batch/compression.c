/* The endings of compressed files' names. */
#include "compression.h"
#include "names.h"

#include <archive.h>
#include <string.h>

static const struct {
    int code;
    const char *ending;
} compressions[] = {
    {ARCHIVE_FILTER_GZIP, ".gz"},
    {ARCHIVE_FILTER_ZSTD, ".zst"},
    {ARCHIVE_FILTER_XZ, ".xz"},
};

int compression_of_name(const char *name)
{
    for (size_t i = 0; i < sizeof compressions / sizeof *compressions; i++)
        if (name_ends_with(name, strlen(name), compressions[i].ending))
            return compressions[i].code;
    return ARCHIVE_FILTER_NONE;
}

const char *compression_ending(int compression)
{
    for (size_t i = 0; i < sizeof compressions / sizeof *compressions; i++)
        if (compressions[i].code == compression)
            return compressions[i].ending;
    return "";
}
