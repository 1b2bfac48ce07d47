#include "record_flags.h"

#include <errno.h>
#include <string.h>

const Flag RECORD_FLAGS[] = {
    {"record", "DIR", "write a recording of each match there"},
    {0},
};

bool record_flags_open(const Arguments *arguments, const char *flag, Archive **archive,
                       Problem *problem)
{
    const char *folder = arguments_text(arguments, flag, NULL);
    *archive = folder ? archive_create(folder, false) : NULL;
    return !folder || *archive ||
           problem_set(problem, "cannot record to \"%.200s\": %s", folder, strerror(errno));
}
