/* Runs a fuzz target on the files that match some glob patterns, without libFuzzer. */
#include "target.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static void replay(const char *path)
{
    struct stat status = {0};
    FILE *file = fopen(path, "rb");
    require(file && fstat(fileno(file), &status) == 0, "the input can be opened");
    /* No byte to spare, so that AddressSanitizer sees a read past the end. */
    size_t size = (size_t)status.st_size;
    uint8_t *data = malloc(size ? size : 1);
    require(data && fread(data, 1, size, file) == size, "the input can be read");
    fclose(file);
    fprintf(stderr, "%s\n", path);
    LLVMFuzzerTestOneInput(data, size);
    free(data);
}

int main(int argc, char **argv)
{
    size_t replayed = 0;
    for (int i = 1; i < argc; i++) {
        glob_t found = {0};
        if (glob(argv[i], 0, NULL, &found) == 0)
            for (size_t k = 0; k < found.gl_pathc; k++, replayed++)
                replay(found.gl_pathv[k]);
        globfree(&found);
    }
    printf("%zu inputs replayed\n", replayed);
    return replayed == 0;
}
