#include "life_cycle.h"

#include "agones/agones.h"
#include "outbox.h"
#include "sessions.h"

/* How long goodbyes get to arrive. With the time that the log gets, we still end within 2 s. */
#define FAREWELL_MS 800

/* After the last match, so that everyone sees how it ended. */
#define LAST_LOOK_STEPS SALIENT_TICKS_PER_SECOND

/* Longer than the largest map takes to set up. */
#define STUCK_MS 30000

#define NO_DEADLINE UINT64_MAX

static const Verdict PAUSED = {"paused", "An administrator has paused the match."};
static const Verdict RESUMED = {"resumed", "The match goes on."};
static const Verdict DRAINING = {"draining", "The server stops by the end of this match."};
static const Verdict LAST_MATCH = {"last_match", "This is the server's last match."};
static const Verdict SHUTDOWN = {"shutdown", "The server is shutting down."};
static const Verdict FINISHED = {"finished", "The last match is over."};
static const Verdict FAILED = {"failed", "The server cannot go on."};
static const Verdict TOO_LATE = {"draining", "The server is about to stop."};

static void announce(Host *host, Verdict notice)
{
    verdict_encode(host_draft(host), MESSAGE_NOTICE, notice.code, notice.reason);
    outbox_tell_all(host, &host->writer);
    log_event(host->log, notice.code, NULL, "%s", notice.reason);
}

void life_cycle_greet(Host *host, Session *session)
{
    if (host->life.paused)
        session_notify(host, session, PAUSED);
    if (host->life.phase == PHASE_DRAINING)
        session_notify(host, session, DRAINING);
    if (host->life.has_told_of_last_match)
        session_notify(host, session, LAST_MATCH);
}

void life_cycle_start(Host *host)
{
    host->life = (LifeCycle){.deadline_ms = NO_DEADLINE, .advanced_ms = host_now_ms(host)};
}

/* Agones must be the one to stop us, or it may still take us for an allocated server. */
static void end(Host *host, Verdict goodbye)
{
    LifeCycle *life = &host->life;
    bool waits = host->agones && !life->signalled && !life->failed;
    life->phase = waits ? PHASE_FINISHED : PHASE_STOPPING;
    life->deadline_ms = waits ? NO_DEADLINE : host_now_ms(host) + FAREWELL_MS;
    life->restarting = false;
    log_event(host->log, waits ? "finished" : "stopping",
              LOG_FIELDS({"code", goodbye.code}, {"clients", .number = host->client_count}), "%s",
              goodbye.reason);
    for (int i = 0; i < host->session_count; i++)
        session_dismiss(host, host->sessions[i], goodbye.code, "%s", goodbye.reason);
    if (waits)
        agones_ask_for_shutdown(host->agones);
    else if (life->signalled)
        agones_leave(host->agones);
    else
        agones_stop(host->agones);
}

/* Delayed spectators will not see the end, so they are at least told of it. */
static void end_after_last_match(Host *host)
{
    const SalientScene *scene = host_whole_scene(host);
    if (host->delay.is_on && scene->score.outcome != SALIENT_UNDECIDED) {
        match_end_encode(host_draft(host), scene->tick, &scene->score, "");
        outbox_tell_news(host, &host->delay.broadcast, SALIENT_NO_CAMP, &host->writer);
    }
    end(host, host->life.phase == PHASE_DRAINING ? SHUTDOWN : FINISHED);
}

static void set_paused(Host *host, bool paused)
{
    if (host->life.paused == paused)
        return;
    host->life.paused = paused;
    announce(host, paused ? PAUSED : RESUMED);
}

Verdict life_cycle_pause(Host *host, bool paused)
{
    const Source *source = &host->source;
    if (paused && host->life.phase != PHASE_SERVING)
        return TOO_LATE;
    if (paused && host->life.restarting)
        return (Verdict){"busy", "A match is being set up. Try again when it has started."};
    if (source->playback)
        source->playback->steer(source->self, &(PlaybackRequest){.sets_pause = true,
                                                                 .paused = paused,
                                                                 .seek_tick = PLAYBACK_NO_SEEK});
    else if (source->matches)
        set_paused(host, paused);
    else
        return (Verdict){"not_possible", "A relay only passes on the match of another server."};
    return (Verdict){"ok", paused ? "The match is paused." : RESUMED.reason};
}

Verdict life_cycle_restart(Host *host, Restart restart)
{
    const Source *source = &host->source;
    if (!source->matches)
        return (Verdict){"not_possible", "A replay or a relay plays no matches of its own."};
    if (host->life.phase != PHASE_SERVING)
        return TOO_LATE;
    if (host->life.restarting || !source->matches->restart(source->self, restart))
        return (Verdict){"busy", "Another match is being set up. Try again when it has started."};
    host->life.restarting = true;
    set_paused(host, false);
    return (Verdict){"ok", ""};
}

Verdict life_cycle_drain(Host *host, double timeout_s)
{
    LifeCycle *life = &host->life;
    if (life->phase > PHASE_DRAINING)
        return (Verdict){"ok", SHUTDOWN.reason};
    /* A replay may never come to its end, and nobody has a stake in it. */
    uint64_t deadline_ms = host->source.playback ? host_now_ms(host)
                           : timeout_s > 0       ? host_now_ms(host) + (uint64_t)(timeout_s * 1000)
                                                 : NO_DEADLINE;
    life->deadline_ms = deadline_ms < life->deadline_ms ? deadline_ms : life->deadline_ms;
    if (life->phase == PHASE_SERVING) {
        life->phase = PHASE_DRAINING;
        life->is_last_match = true;
        set_paused(host, false);
        announce(host, DRAINING);
    }
    return (Verdict){"ok", DRAINING.reason};
}

void life_cycle_hear_signal(Host *host)
{
    LifeCycle *life = &host->life;
    /* Until Agones allocates us, the match is only bots passing the time. */
    bool is_worth_finishing = life->phase <= PHASE_DRAINING && (!host->agones || life->allocated);
    bool drains = !life->signalled && host->def->drain_timeout_s > 0 && is_worth_finishing;
    life->signalled = true;
    if (drains)
        life_cycle_drain(host, host->def->drain_timeout_s);
    else if (life->phase != PHASE_STOPPING)
        end(host, SHUTDOWN);
}

bool life_cycle_is_playing(const Host *host)
{
    return host->life.phase <= PHASE_DRAINING && !host->life.paused;
}

void life_cycle_hear_step(Host *host, SourceStep step)
{
    LifeCycle *life = &host->life;
    const Source *source = &host->source;
    bool was_asked_for = life->restarting;
    if (life->restarting)
        life->restarting = !source->matches->restart_verdict(source->self).code;
    if (step == SOURCE_NEW_MATCH)
        life->steps_since_outcome = 0;
    life->failed = step == SOURCE_FAILED;
    if (life->failed)
        end(host, FAILED);
    else if (step == SOURCE_FINISHED ||
             (step == SOURCE_NEW_MATCH && life->is_last_match && !was_asked_for))
        end_after_last_match(host);
}

/* If the source is busy, the next tick tries again. */
static void follow_agones(Host *host)
{
    LifeCycle *life = &host->life;
    if (life->allocated || life->phase != PHASE_SERVING || !agones_has_allocated(host->agones))
        return;
    if (strcmp(life_cycle_restart(host, (Restart){RESTART_SAME}).code, "busy") == 0)
        return;
    life->allocated = life->is_last_match = true;
    log_event(host->log, "allocated", NULL, "Agones has allocated this server for one match.");
}

static bool last_match_is_over(Host *host)
{
    LifeCycle *life = &host->life;
    if (!life->is_last_match || life->restarting)
        return false;
    life->steps_since_outcome += host_whole_scene(host)->score.outcome != SALIENT_UNDECIDED;
    return life->steps_since_outcome > LAST_LOOK_STEPS;
}

/* A drain has a notice of its own. */
static void tell_of_last_match(Host *host)
{
    LifeCycle *life = &host->life;
    const SourceMatches *matches = host->source.matches;
    if (life->has_told_of_last_match || life->restarting || !matches ||
        !(life->allocated || matches->is_last(host->source.self)))
        return;
    life->has_told_of_last_match = true;
    announce(host, LAST_MATCH);
}

void life_cycle_update(Host *host)
{
    LifeCycle *life = &host->life;
    /* Only a match of our own is bound to move on. */
    bool stands_still = host->source.matches && life_cycle_is_playing(host) &&
                        host->live.views[SALIENT_NO_CAMP].still_steps > 0;
    if (!stands_still)
        life->advanced_ms = host_now_ms(host);
    if (!life_cycle_health_fault(host))
        agones_note_health(host->agones);
    if (life->phase > PHASE_DRAINING)
        return;
    follow_agones(host);
    tell_of_last_match(host);
    const SourceFeed *feed = host->source.feed;
    bool has_no_match_to_finish =
        life->phase == PHASE_DRAINING && feed && !feed->is_connected(host->source.self);
    if (has_no_match_to_finish || host_now_ms(host) >= life->deadline_ms ||
        last_match_is_over(host))
        end_after_last_match(host);
}

const char *life_cycle_health_fault(const Host *host)
{
    return host_now_ms(host) - host->life.advanced_ms > STUCK_MS ? "stuck" : NULL;
}

const char *life_cycle_readiness_fault(const Host *host)
{
    const SourceFeed *feed = host->source.feed;
    if (host->life.phase == PHASE_SERVING && feed && !feed->is_connected(host->source.self))
        return "waiting for its server";
    return host->life.phase == PHASE_SERVING ? life_cycle_health_fault(host)
                                             : life_cycle_phase_name(host);
}

const char *life_cycle_phase_name(const Host *host)
{
    static const char *const NAMES[] = {"serving", "draining", "finished", "stopping"};
    return host->life.paused && host->life.phase == PHASE_SERVING ? "paused"
                                                                  : NAMES[host->life.phase];
}
