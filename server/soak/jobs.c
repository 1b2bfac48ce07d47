/* The pool of processes that play a soak's matches. */
#define _DEFAULT_SOURCE /* NOLINT: for MAP_ANONYMOUS */

#include "play.h"
#include "tick_timer.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* Results are reported in order, so a slow match lets others get only this far ahead. */
#define SLOTS_PER_JOB 8

/* In memory that the child shares with us. */
typedef struct Job {
    MatchResult result;
    volatile uint32_t progress;
    bool finished;
    bool is_encore; /* it is playing a failure again, to record it */
    pid_t pid;      /* 0 once it has ended */
    uint32_t seen_progress;
    int still_looks;
} Job;

typedef struct Pool {
    const SoakDef *def;
    const SoakWatcher *watcher;
    Job *jobs;
    uint64_t slot_count;
    uint64_t started, finished, reported; /* within this shard */
    int running;
    double began_s, looked_s, finished_s;
} Pool;

static double now_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static uint64_t share_of(const SoakDef *def)
{
    return def->shard < def->match_count
               ? (def->match_count - def->shard - 1) / def->shard_count + 1
               : 0;
}

static bool has_more(const Pool *pool)
{
    const SoakDef *def = pool->def;
    return pool->started < share_of(def) && (def->duration_s == 0 || pool->started == 0 ||
                                             now_s() - pool->began_s < def->duration_s);
}

static bool launch(Pool *pool, Job *job, Problem *problem)
{
    job->progress = job->seen_progress = 0;
    job->still_looks = 0;
    job->finished = false;
    fflush(NULL);
    pid_t parent = getpid();
    pid_t pid = fork();
    if (pid < 0)
        return problem_set(problem, "cannot start a process: %s", strerror(errno));
    if (pid == 0) {
        /* Stopping is the parent's business, and a child must not outlive it. */
        signal(SIGINT, SIG_IGN);
        signal(SIGTERM, SIG_IGN);
        signal(SIGHUP, SIG_IGN);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() == parent)
            (job->is_encore ? play_into_recording : play_match)(pool->def, &job->result,
                                                                &job->progress);
        job->finished = true;
        _exit(0);
    }
    job->pid = pid;
    pool->running++;
    return true;
}

static bool start_job(Pool *pool, Problem *problem)
{
    Job *job = &pool->jobs[pool->started % pool->slot_count];
    result_begin(&job->result, pool->def,
                 pool->def->shard + pool->started * pool->def->shard_count);
    job->is_encore = false;
    bool launched = launch(pool, job, problem);
    pool->started += launched;
    return launched;
}

static void note_death(const Pool *pool, Job *job, int status)
{
    bool hung = job->still_looks >= pool->def->hang_s;
    Failure failure = {hung ? FAILURE_HANG : FAILURE_CRASH, job->progress};
    if (hung)
        snprintf(failure.detail, sizeof failure.detail, "one tick took over %d s",
                 pool->def->hang_s);
    else if (WIFSIGNALED(status))
        snprintf(failure.detail, sizeof failure.detail, "signal %d (%s)", WTERMSIG(status),
                 strsignal(WTERMSIG(status)));
    else
        snprintf(failure.detail, sizeof failure.detail, "exit code %d", WEXITSTATUS(status));
    if (job->is_encore)
        problem_set(&job->result.recording_problem, "recording it ended in a %s: %s",
                    failure_name(failure.kind), failure.detail);
    else
        findings_add(&job->result.findings, failure);
}

/* Looks are counted, and not seconds, so that a soak that was suspended has not hung. A trace that
 * waits for its reader is no hang either. */
static void check_for_hang(const Pool *pool, Job *job)
{
    struct stat status;
    FILE *trace = pool->def->trace.file;
    bool has_reader = trace && fstat(fileno(trace), &status) == 0 && !S_ISREG(status.st_mode);
    bool is_still = job->progress == job->seen_progress && !has_reader;
    job->still_looks = is_still ? job->still_looks + 1 : 0;
    job->seen_progress = job->progress;
    if (job->still_looks >= pool->def->hang_s)
        kill(job->pid, SIGKILL);
}

static void collect(Pool *pool, Job *job)
{
    int status = 0;
    if (waitpid(job->pid, &status, WNOHANG) == 0)
        return;
    job->pid = 0;
    pool->running--;
    if (!job->finished)
        note_death(pool, job, status);
    /* The recording of a match that died lacks its last second, and the failure. */
    bool is_wanted = pool->def->failure_folder || (pool->def->record_folder && !job->finished);
    if (is_wanted && job->result.findings.failure_count > 0 && !job->is_encore) {
        job->is_encore = true;
        if (launch(pool, job, &job->result.recording_problem))
            return;
    }
    pool->finished++;
    pool->finished_s = now_s();
}

/* Those under way when the last one finished were, on average, half done. */
static double estimate_left_s(const Pool *pool, uint64_t total, double elapsed_s)
{
    const SoakDef *def = pool->def;
    double by_time_s = def->duration_s > 0 ? fmax(def->duration_s - elapsed_s, 0.0) : -1.0;
    if (total == 0 || pool->finished == 0)
        return by_time_s;
    double under_way = fmin(def->jobs - 1, (double)(total - pool->finished));
    double each_s = (pool->finished_s - pool->began_s) / ((double)pool->finished + 0.5 * under_way);
    double by_count_s = fmax(each_s * (double)total - elapsed_s, 0.0);
    return by_time_s < 0 ? by_count_s : fmin(by_time_s, by_count_s);
}

static void tell_progress(const Pool *pool)
{
    SoakProgress progress = {pool->finished,
                             pool->def->match_count == UINT64_MAX ? 0 : share_of(pool->def),
                             now_s() - pool->began_s};
    progress.left_s = estimate_left_s(pool, progress.total, progress.elapsed_s);
    pool->watcher->take_progress(pool->watcher->self, &progress);
}

static void wait_for_jobs(Pool *pool, const sigset_t *child_ended)
{
    sigtimedwait(child_ended, NULL, &(struct timespec){.tv_nsec = 250000000});
    bool a_second_has_passed = now_s() - pool->looked_s >= 1.0;
    for (Job *job = pool->jobs; job < pool->jobs + pool->slot_count; job++) {
        if (job->pid != 0 && a_second_has_passed)
            check_for_hang(pool, job);
        if (job->pid != 0)
            collect(pool, job);
    }
    if (a_second_has_passed) {
        pool->looked_s = now_s();
        tell_progress(pool);
    }
}

static bool report(Pool *pool, Job *job)
{
    job->result.timing.runner_kb = memory_now().resident_kb;
    return pool->watcher->take_result(pool->watcher->self, &job->result);
}

static void abandon(Job *job)
{
    if (job->pid != 0 && kill(job->pid, SIGKILL) == 0)
        waitpid(job->pid, NULL, 0);
    job->pid = 0;
}

/* A match counts if it is done or has already failed, even if an earlier one never will. */
static void report_what_is_known(Pool *pool)
{
    for (; pool->reported < pool->started; pool->reported++) {
        Job *job = &pool->jobs[pool->reported % pool->slot_count];
        bool is_done = job->pid == 0;
        abandon(job);
        if ((is_done || job->result.findings.failure_count > 0) && !report(pool, job))
            return;
    }
}

static bool run_pool(Pool *pool, const sigset_t *child_ended, Problem *problem)
{
    tell_progress(pool);
    while (!*pool->def->interrupted && (has_more(pool) || pool->reported < pool->started)) {
        Job *oldest = &pool->jobs[pool->reported % pool->slot_count];
        if (pool->reported < pool->started && oldest->pid == 0) {
            pool->reported++;
            if (!report(pool, oldest))
                return true;
            tell_progress(pool);
        } else if (has_more(pool) && pool->running < pool->def->jobs &&
                   pool->started - pool->reported < pool->slot_count) {
            if (!start_job(pool, problem))
                return false;
        } else {
            wait_for_jobs(pool, child_ended);
        }
    }
    report_what_is_known(pool);
    return true;
}

bool soak_run(const SoakDef *def, const SoakWatcher *watcher, Problem *problem)
{
    Pool pool = {def, watcher, .slot_count = (uint64_t)def->jobs * SLOTS_PER_JOB};
    pool.began_s = pool.looked_s = now_s();
    size_t size = pool.slot_count * sizeof(Job);
    pool.jobs = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (pool.jobs == MAP_FAILED)
        return problem_out_of_memory(problem);

    sigset_t child_ended;
    sigset_t before;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &child_ended, &before);
    bool ran = run_pool(&pool, &child_ended, problem);
    for (Job *job = pool.jobs; job < pool.jobs + pool.slot_count; job++)
        abandon(job);
    sigprocmask(SIG_SETMASK, &before, NULL);
    munmap(pool.jobs, size);
    return ran;
}
