/* The pool of processes that play a soak's matches. */
#define _DEFAULT_SOURCE /* NOLINT: for MAP_ANONYMOUS */

#include "soak/soak.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* A match whose tick has not changed for this many looks, a second apart, has hung. */
#define HANG_LOOKS 120

/* Results are reported in order, so a slow match lets others get only this far ahead. */
#define SLOTS_PER_JOB 4

/* In memory that the child shares with us. */
typedef struct Job {
    MatchResult result;
    volatile uint32_t progress;
    bool finished;
    pid_t pid; /* 0 once it has ended */
    uint32_t seen_progress;
    int still_looks;
} Job;

typedef struct Pool {
    const SoakDef *def;
    Job *jobs;
    uint64_t slot_count;
    uint64_t started, reported; /* within this shard */
    int running;
    double began_s;
} Pool;

static double now_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static uint64_t index_of(const Pool *pool, uint64_t turn)
{
    return pool->def->shard + turn * pool->def->shard_count;
}

static bool has_more(const Pool *pool)
{
    const SoakDef *def = pool->def;
    return index_of(pool, pool->started) < def->match_count &&
           (def->duration_s == 0 || pool->started == 0 ||
            now_s() - pool->began_s < def->duration_s);
}

static bool start_job(Pool *pool, Problem *problem)
{
    Job *job = &pool->jobs[pool->started % pool->slot_count];
    *job = (Job){.result = soak_blank_result(pool->def, index_of(pool, pool->started))};
    fflush(NULL);
    pid_t pid = fork();
    if (pid < 0)
        return problem_set(problem, "cannot start a process: %s", strerror(errno));
    if (pid == 0) {
        /* Stopping is the parent's business, and a child must not outlive it. */
        signal(SIGINT, SIG_IGN);
        signal(SIGTERM, SIG_IGN);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        job->result = soak_play(pool->def, job->result.index, &job->progress);
        job->finished = true;
        _exit(0);
    }
    job->pid = pid;
    pool->started++;
    pool->running++;
    return true;
}

static void look_at(Pool *pool, Job *job, bool a_second_has_passed)
{
    if (a_second_has_passed) {
        /* A trace that waits for its reader is not a hang. */
        job->still_looks = job->progress == job->seen_progress && !pool->def->trace.file
                               ? job->still_looks + 1
                               : 0;
        job->seen_progress = job->progress;
    }
    bool hung = job->still_looks >= HANG_LOOKS;
    if (hung)
        kill(job->pid, SIGKILL);
    if (waitpid(job->pid, NULL, WNOHANG) == 0)
        return;
    job->pid = 0;
    pool->running--;
    if (job->finished)
        return;
    job->result.played = true;
    job->result.ticks = job->progress;
    findings_add(&job->result.findings,
                 (Failure){.kind = hung ? FAILURE_HANG : FAILURE_CRASH, .tick = job->progress});
}

static void wait_for_jobs(Pool *pool)
{
    sigset_t child_ended;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    bool timed_out =
        sigtimedwait(&child_ended, NULL, &(struct timespec){.tv_sec = 1}) < 0 && errno == EAGAIN;
    for (Job *job = pool->jobs; job < pool->jobs + pool->slot_count; job++)
        if (job->pid != 0)
            look_at(pool, job, timed_out);
}

static bool run_pool(Pool *pool, bool (*report)(void *, const MatchResult *), void *context,
                     Problem *problem)
{
    while (!*pool->def->interrupted && (has_more(pool) || pool->reported < pool->started)) {
        const Job *oldest = &pool->jobs[pool->reported % pool->slot_count];
        if (pool->reported < pool->started && oldest->pid == 0) {
            pool->reported++;
            if (!report(context, &oldest->result))
                break;
        } else if (has_more(pool) && pool->running < pool->def->jobs &&
                   pool->started - pool->reported < pool->slot_count) {
            if (!start_job(pool, problem))
                return false;
        } else {
            wait_for_jobs(pool);
        }
    }
    return true;
}

bool soak_run(const SoakDef *def, bool (*report)(void *context, const MatchResult *result),
              void *context, Problem *problem)
{
    Pool pool = {.def = def, .slot_count = (uint64_t)def->jobs * SLOTS_PER_JOB, .began_s = now_s()};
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
    bool ran = run_pool(&pool, report, context, problem);
    for (const Job *job = pool.jobs; job < pool.jobs + pool.slot_count; job++)
        if (job->pid != 0 && kill(job->pid, SIGKILL) == 0)
            waitpid(job->pid, NULL, 0);
    sigprocmask(SIG_SETMASK, &before, NULL);
    munmap(pool.jobs, size);
    return ran;
}
