#include "content/input_files.h"

#include "base/text_file.h"

#include <stdlib.h>

static bool remember(InputFiles *files, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || input_files_contain(files, &status))
        return true;
    FileId *ids = realloc(files->ids, ((size_t)files->count + 1) * sizeof *ids);
    if (!ids)
        return false;
    files->ids = ids;
    ids[files->count++] = (FileId){status.st_dev, status.st_ino};
    return true;
}

char *input_files_read(InputFiles *files, const char *path, bool is_linked, Problem *problem)
{
    if (files && !remember(files, path)) {
        problem_out_of_memory(problem);
        return NULL;
    }
    return is_linked || (files && files->is_unattended) ? text_file_read_plain(path, problem)
                                                        : text_file_read(path, problem);
}

void input_files_withhold(const InputFiles *files, const char *path, const char *kind,
                          Problem *problem)
{
    if (!files || !files->is_unattended)
        return;
    problem_set(problem,
                "this does not look like a %s; \"salient check\" on the server's machine says more",
                kind);
    problem_prefix(problem, "%s", path);
}

bool input_files_contain(const InputFiles *files, const struct stat *status)
{
    for (int i = 0; i < files->count; i++)
        if (files->ids[i].device == status->st_dev && files->ids[i].inode == status->st_ino)
            return true;
    return false;
}

void input_files_free(InputFiles *files)
{
    free(files->ids);
    *files = (InputFiles){0};
}
