/* The archive on a disk that stalls or is full. */
#define _GNU_SOURCE /* NOLINT: for RTLD_NEXT */

#include "recording/archive.h"

#include <criterion/criterion.h>
#include <dlfcn.h>
#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

typedef enum Disk { DISK_WORKS, DISK_STALLS, DISK_IS_FULL } Disk;

static _Atomic Disk disk;
static char folder[] = "/tmp/salient-archive-XXXXXX";
static Archive *archive;
static ArchiveNews news;

/* The archive's calls come here, and those on a recording's file meet the disk that the test wants.
 */
ssize_t write(int fd, const void *buf, size_t n)
{
    struct stat status;
    bool is_recording =
        archive && fd > STDERR_FILENO && fstat(fd, &status) == 0 && S_ISREG(status.st_mode);
    while (is_recording && disk == DISK_STALLS)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    if (is_recording && disk == DISK_IS_FULL) {
        errno = ENOSPC;
        return -1;
    }
    ssize_t (*real)(int, const void *, size_t) = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "write");
    return real(fd, buf, n);
}

static void start(void)
{
    cr_assert_not_null(mkdtemp(folder));
    archive = archive_create(folder, false);
    cr_assert_not_null(archive);
}

static void stop(void)
{
    archive_destroy(archive);
    rmdir(folder);
}

TestSuite(archive, .init = start, .fini = stop, .timeout = 120);

static bool append(size_t size)
{
    Writer chunk = {calloc(size, 1), size, size};
    return archive_append(archive, &chunk);
}

static void expect_news(ArchiveNewsKind kind)
{
    cr_assert(archive_drain(archive, 100000) && archive_poll(archive, &news));
    cr_assert_eq(news.kind, kind);
}

Test(archive, a_disk_that_stalls_holds_nobody_up_and_its_queue_is_capped)
{
    disk = DISK_STALLS;
    archive_open(archive, "stalled");
    int megabytes = 0;
    while (megabytes < 1000 && append(1 << 20))
        megabytes++;
    cr_assert(megabytes >= 32 && megabytes <= 65, "%d", megabytes);
    cr_assert_not(archive_drain(archive, 1));

    disk = DISK_WORKS;
    expect_news(ARCHIVE_OPENED);
    expect_news(ARCHIVE_FAILED);
    cr_assert_str_eq(archive_failure_text(&news), "The disk does not keep up");
    cr_assert_eq(unlink(news.path), 0);
}

Test(archive, a_full_disk_ends_one_recording_and_the_next_is_tried_afresh)
{
    archive_open(archive, "first");
    cr_assert(append(100));
    expect_news(ARCHIVE_OPENED);
    disk = DISK_IS_FULL;
    append(100);
    expect_news(ARCHIVE_FAILED);
    cr_assert_eq(news.error, ENOSPC);
    cr_assert_not(append(100));
    cr_assert_eq(unlink(news.path), 0);

    archive_open(archive, "second");
    expect_news(ARCHIVE_FAILED);
    cr_assert_neq(access(news.path, F_OK), 0, "an empty recording is left behind");

    disk = DISK_WORKS;
    archive_open(archive, "third");
    cr_assert(append(100));
    archive_close(archive);
    expect_news(ARCHIVE_OPENED);
    expect_news(ARCHIVE_CLOSED);
    cr_assert_eq(unlink(news.path), 0);
}
