/* Runs a fuzz target on the files that are named, without libFuzzer. */
#include "target.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool run_file(const char *path)
{
    struct stat status;
    FILE *file = stat(path, &status) == 0 ? fopen(path, "rb") : NULL;
    if (!file)
        return false;
    size_t size = (size_t)status.st_size;
    uint8_t *bytes = malloc(size > 0 ? size : 1);
    bool read = bytes && fread(bytes, 1, size, file) == size;
    fclose(file);
    if (read)
        LLVMFuzzerTestOneInput(bytes, size);
    free(bytes);
    return read;
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        puts(argv[i]);
        if (!run_file(argv[i])) {
            perror(argv[i]);
            return EXIT_FAILURE;
        }
    }
    if (argc < 2)
        fputs("This target has no seeds.\n", stderr);
    return argc < 2 ? EXIT_FAILURE : EXIT_SUCCESS;
}
