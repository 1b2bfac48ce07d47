#include "live_state.h"

#include "projection/translate.h"

#include <inttypes.h>

/* With more teams than this, their orders and captures would only bury the rest of the log. */
#define MAX_LOGGED_TEAMS 32

static bool is_worth_logging(const Live *live)
{
    return live->game->projection.info.match.team_count <= MAX_LOGGED_TEAMS &&
           log_admits(live->def.log, LOG_BATTLE);
}

void live_log_match_start(const Live *live)
{
    const SalientMatch *match = &live->game->projection.info.match;
    log_event(live->def.log, "match_start",
              LOG_FIELDS({"match", .number = match->number}, {"scenario", match->scenario},
                         {"map", match->map_name}, {"seed", .number = (long long)match->seed}),
              "Match %" PRIu32 " starts: %s on %s, with seed %" PRIu64 "%s.", match->number,
              match->scenario, match->map_name, match->seed,
              live->is_warm_up ? ", as a warm-up" : "");
    for (int i = 0; i < live->game->warnings.count; i++)
        log_event(live->def.log, "warning", NULL, "Warning: %s.",
                  live->game->warnings.items[i].message);
}

static void log_capture(const Live *live, uint32_t tick, const Event *event)
{
    const char *point = match_frame(live->game->match)->points[event->point].name;
    const char *camp = salient_camp_name((SalientCamp)event->camp);
    log_event(live->def.log, "capture",
              LOG_FIELDS({"tick", .number = tick}, {"camp", camp}, {"point", point}),
              "%s is taken by %s.", point, camp);
}

static void log_order(const Live *live, const Frame *frame, const Event *event)
{
    const MatchInfo *info = &live->game->projection.info;
    SalientOrder order = order_to_wire(frame, event->team, frame->point_count);
    const char *camp = salient_camp_name((SalientCamp)event->camp);
    const char *team = info->teams[event->team].name;
    const char *kind = salient_order_name(order.kind);
    const char *point = order.point == NO_POINT ? "" : frame->points[order.point].name;
    log_event(live->def.log, "order",
              LOG_FIELDS({"tick", .number = frame->tick}, {"camp", camp}, {"team", team},
                         {"order", kind}, {"point", point}, {"reason", order.reason}),
              "Order for %s %s: %s%s%s (%s).", camp, team, kind, *point ? " " : "", point,
              *order.reason ? order.reason : "no reason given");
}

static void log_outcome(const Live *live, const Frame *frame)
{
    SalientScore score = score_of(frame);
    const char *winner = salient_outcome_name(score.outcome);
    uint32_t number = live->game->projection.info.match.number;
    log_event(live->def.log, "match_end",
              LOG_FIELDS({"match", .number = number}, {"winner", winner},
                         {"ticks", .number = frame->tick},
                         {"red_tickets", .number = score.tickets[SALIENT_RED]},
                         {"blue_tickets", .number = score.tickets[SALIENT_BLUE]}),
              "Match %" PRIu32 " ends after %" PRIu32
              " s: %s%s, with %d tickets for red and %d for blue.",
              number, frame->tick / TICKS_PER_SECOND,
              score.outcome == SALIENT_DRAW ? "a " : "won by ", winner, score.tickets[SALIENT_RED],
              score.tickets[SALIENT_BLUE]);
}

void live_log_tick(const Live *live)
{
    const Frame *frame = match_frame(live->game->match);
    for (const Event *event = frame->events; event < frame->events + frame->event_count; event++) {
        if (event->kind == EVENT_CAPTURE && event->camp != CAMP_NONE && is_worth_logging(live))
            log_capture(live, frame->tick, event);
        else if (event->kind == EVENT_ORDER && is_worth_logging(live))
            log_order(live, frame, event);
    }
    if (frame->tick == live->game->end_tick)
        log_outcome(live, frame);
}

void live_log_recordings(Live *live)
{
    Log *log = live->def.log;
    ArchiveNews news;
    while (live->def.archive && archive_poll(live->def.archive, &news)) {
        const LogField *fields =
            LOG_FIELDS({"path", news.path}, {"bytes", .number = (long long)news.size});
        live->failed_recordings += news.kind == ARCHIVE_FAILED;
        if (news.kind == ARCHIVE_OPENED)
            log_event(log, "recording", fields, "Recording to %s.", news.path);
        else if (news.kind == ARCHIVE_CLOSED)
            log_event(log, "recorded", fields, "Recorded %" PRIu64 " KB to %s.",
                      (news.size + 999) / 1000, news.path);
        else
            log_event(log, "recording_failed", fields,
                      "The recording %s stops after %" PRIu64 " bytes: %s. The match goes on.",
                      news.path, news.size, archive_failure_text(&news));
    }
}
