#include "output_files.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

static bool is_same_file(const struct stat *one, const struct stat *other)
{
    return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

static bool is_at(const char *path, const struct stat *file)
{
    struct stat status;
    return stat(path, &status) == 0 && is_same_file(&status, file);
}

static bool is_open_as(int descriptor, const struct stat *file)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 && is_same_file(&status, file);
}

/* What else the file is used for, or NULL. */
static const char *other_use(const Arguments *arguments, const InputFiles *inputs,
                             const GivenFlag *output, const struct stat *file)
{
    if (inputs && input_files_contain(inputs, file))
        return "the scenario or its map";
    for (int i = 0; i < arguments->operand_count; i++)
        if (strcmp(arguments->operands[i], "-") == 0 ? is_open_as(STDIN_FILENO, file)
                                                     : is_at(arguments->operands[i], file))
            return "an input";
    for (const GivenFlag *given = arguments->given; given < arguments->given + arguments->count;
         given++) {
        const char *kind = given->flag->value_name ? given->flag->value_name : "";
        if (given->flag != output->flag &&
            (strncmp(kind, "FILE", 4) == 0 || strcmp(kind, "DIR") == 0) &&
            is_at(given->value, file))
            return given->origin;
    }
    /* Whoever names /dev/stdout means just that. */
    if (strncmp(output->value, "/dev/", 5) == 0)
        return NULL;
    return is_open_as(STDOUT_FILENO, file)   ? "stdout"
           : is_open_as(STDERR_FILENO, file) ? "stderr"
                                             : NULL;
}

/* Only a file that exists can be compared, so a new one is made for a moment. Returns whether. */
static bool create_if_missing(const char *path)
{
    int descriptor = access(path, F_OK) != 0 ? open(path, O_WRONLY | O_CREAT, 0666) : -1;
    if (descriptor >= 0)
        close(descriptor);
    return descriptor >= 0;
}

/* Leaves alone any link that leads to it. */
static void remove_created(const char *path)
{
    uv_fs_t request;
    if (uv_fs_realpath(NULL, &request, path, NULL) == 0)
        unlink(request.ptr);
    uv_fs_req_cleanup(&request);
}

bool output_files_check(Arguments *arguments, const InputFiles *inputs)
{
    for (const GivenFlag *given = arguments->given; given < arguments->given + arguments->count;
         given++) {
        if (!given->flag->is_output || strcmp(given->value, "-") == 0)
            continue;
        bool is_new = create_if_missing(given->value);
        struct stat file;
        const char *use = stat(given->value, &file) == 0 && S_ISREG(file.st_mode)
                              ? other_use(arguments, inputs, given, &file)
                              : NULL;
        if (is_new)
            remove_created(given->value);
        if (use)
            return arguments_refuse(arguments, given,
                                    "%.200s is also the file of %s, and would be overwritten",
                                    given->value, use);
    }
    return true;
}
