#include "spectator_delay.h"

#include "outbox.h"
#include "streaming.h"

/* The delay outlasts the contest by this long. A player who leaves to come straight back then gives
 * nothing away, and cannot make every spectator load the map again and again. */
#define LINGER_MS 5000

/* A relay has no match at first, and its server may have delayed the match already. */
static void add_match(Host *host)
{
    const MatchInfo *info = host->live.info;
    if (info->match.number != 0 && info->match.delay_s == 0)
        delay_line_add_match(host->delay.line, info);
}

static bool show_delayed_match(Host *host)
{
    return broadcast_start_match(&host->delay.broadcast, delay_line_match_info(host->delay.line));
}

static bool play_what_is_due(Host *host)
{
    SpectatorDelay *delay = &host->delay;
    for (Delayed next = delay_line_next(delay->line); next.kind != DELAYED_NOTHING;
         next = delay_line_next(delay->line)) {
        if (!delay->is_on)
            continue;
        if (next.kind == DELAYED_NEWS)
            outbox_tell_news(host, &delay->broadcast, next.camp, &next.message);
        else if (!delay_line_has_failed(delay->line) && show_delayed_match(host))
            streaming_restart(host, &delay->broadcast);
        else
            return false;
    }
    return !delay_line_has_failed(delay->line);
}

bool spectator_delay_start(Host *host)
{
    if (host->def->spectator_delay_s == 0 || !host->source.is_contested)
        return true;
    host->delay.line = delay_line_create(host->def->spectator_delay_s);
    if (!host->delay.line)
        return false;
    add_match(host);
    return play_what_is_due(host);
}

void spectator_delay_free(Host *host)
{
    broadcast_free(&host->delay.broadcast);
    delay_line_destroy(host->delay.line);
}

static void turn_off(Host *host)
{
    host->delay.is_on = false;
    streaming_restart(host, &host->delay.broadcast);
    broadcast_free(&host->delay.broadcast);
    log_event(host->log, "spectators_live", NULL, "Spectators see the match as it comes again.");
}

static void turn_on(Host *host)
{
    host->delay.has_failed = !show_delayed_match(host);
    if (host->delay.has_failed)
        return;
    host->delay.is_on = true;
    for (int i = 0; i < host->session_count; i++)
        if (host->sessions[i]->welcomed && host->sessions[i]->may_be_delayed)
            streaming_begin(host, host->sessions[i]);
    log_event(host->log, "spectators_delayed",
              LOG_FIELDS({"seconds", .number = host->def->spectator_delay_s}),
              "People play in both camps, so spectators are %d s behind.",
              host->def->spectator_delay_s);
}

void spectator_delay_review(Host *host)
{
    SpectatorDelay *delay = &host->delay;
    if (!delay->line || !delay_line_match_info(delay->line))
        return;
    bool is_contested = host->source.is_contested(host->source.self);
    if (is_contested)
        delay->contested_ms = host_now_ms(host);
    if (is_contested && !delay->is_on)
        turn_on(host);
    else if (delay->is_on && host_now_ms(host) - delay->contested_ms >= LINGER_MS)
        turn_off(host);
}

static void add_scenes(Host *host)
{
    const Source *source = &host->source;
    bool is_watched[BROADCAST_VIEW_COUNT] = {false};
    for (int i = 0; i < host->session_count; i++)
        is_watched[host->sessions[i]->identity.camp] |= host->sessions[i]->may_be_delayed;
    delay_line_set_tick(host->delay.line, source->tick(source->self));
    for (int camp = source->seats ? SALIENT_RED : SALIENT_NO_CAMP; camp <= SALIENT_NO_CAMP;
         camp++) {
        SalientCamp view = (SalientCamp)camp;
        if (!delay_line_wants_scene(host->delay.line, view, is_watched[view]))
            continue;
        tracker_publish(host->live.views[view].tracker, source->scene(source->self, view));
        delay_line_add_scene(host->delay.line, view, host->live.views[view].tracker);
    }
}

bool spectator_delay_hear_step(Host *host, SourceStep step)
{
    SpectatorDelay *delay = &host->delay;
    if (!delay->line)
        return true;
    if (step == SOURCE_NEW_MATCH) {
        if (delay->is_on && host->live.info->match.delay_s > 0)
            turn_off(host);
        /* Spectators who have seen the last match end are not to be taken back to it. */
        if (!delay->is_on)
            delay_line_clear(delay->line);
        add_match(host);
    }
    if (step == SOURCE_NEW_MATCH || step == SOURCE_TICKED)
        add_scenes(host);
    return !delay->has_failed && play_what_is_due(host);
}

void spectator_delay_tell(void *self, SalientCamp camp, const Writer *message)
{
    Host *host = self;
    int type = message_type_of(message);
    if (type == MESSAGE_ROSTER || type == MESSAGE_CHAT || type == MESSAGE_NOTICE) {
        outbox_tell_all(host, message);
        return;
    }
    outbox_tell_news(host, &host->live, camp, message);
    if (host->delay.line)
        delay_line_add_news(host->delay.line, camp, message);
}
