#include "report_file.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#define PAGE_START "<!doctype html>"

const Flag REPORT_FILE_FLAGS[] = {
    {"report", "FILE.html", "write a page of charts and heat maps", .is_output = true},
    {0},
};

static bool refuse(const char *path, const char *reason, Problem *problem)
{
    return problem_set(problem, "cannot write the report to %.200s: %s", path, reason);
}

bool report_file_check(const Arguments *arguments, Problem *problem)
{
    const char *path = arguments_text(arguments, "report", NULL);
    struct stat status;
    bool exists = path && stat(path, &status) == 0;
    if (!path || (exists && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)))
        return true;
    FILE *file = fopen(path, "a+");
    if (!file)
        return refuse(path, strerror(errno), problem);
    /* "--report *.jsonl", with the page's name forgotten, must not cost a shard. */
    rewind(file);
    char start[sizeof PAGE_START] = "";
    const char *extension = strrchr(path, '.');
    bool is_something_else = fgets(start, sizeof start, file) && strcmp(start, PAGE_START) != 0 &&
                             !(extension && strcasecmp(extension, ".html") == 0);
    fclose(file);
    if (!exists)
        unlink(path);
    return !is_something_else || refuse(path, "that file is no page, and would be lost", problem);
}

bool report_file_write(const Arguments *arguments, const Summary *summary, Problem *problem)
{
    const char *path = arguments_text(arguments, "report", NULL);
    FILE *file = path ? fopen(path, "w") : NULL;
    if (!file)
        return !path || refuse(path, strerror(errno), problem);
    summary_write_html(summary, file);
    bool written = !ferror(file);
    return (fclose(file) == 0 && written) || refuse(path, strerror(errno), problem);
}
