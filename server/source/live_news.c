#include "live_state.h"

#include "news.h"
#include "projection/translate.h"

#include <inttypes.h>

/* Kills are gathered, because a large battle has hundreds a second. */
#define KILLS_EVERY_TICKS 6

/* With more teams than this, their orders and captures would only bury the rest of the log. */
#define MAX_LOGGED_TEAMS 32

static bool is_worth_logging(const Live *live)
{
    return live->game->projection.stage.match.team_count <= MAX_LOGGED_TEAMS &&
           log_admits(live->def.log, LOG_BATTLE);
}

static Writer *draft(Live *live)
{
    writer_clear(&live->message);
    return &live->message;
}

static void send_draft(Live *live, const Audience *audience, Camp camp)
{
    audience->tell(audience->host, (SalientCamp)camp, &live->message);
}

void live_news_start_match(Live *live)
{
    const SalientMatch *match = &live->game->projection.stage.match;
    live->kill_count = 0;
    log_event(live->def.log, "match_start",
              LOG_FIELDS({"match", .number = match->number}, {"scenario", match->scenario},
                         {"map", match->map_name}, {"seed", .number = (long long)match->seed}),
              "Match %" PRIu32 " starts: %s on %s, with seed %" PRIu64 ".", match->number,
              match->scenario, match->map_name, match->seed);
    for (int i = 0; i < live->game->warnings.count; i++)
        log_event(live->def.log, "warning", NULL, "Warning: %s.",
                  live->game->warnings.items[i].message);
}

static void flush_kills(Live *live, const Audience *audience, uint32_t tick)
{
    if (live->kill_count == 0)
        return;
    kills_encode(draft(live), tick, live->kills, live->kill_count);
    send_draft(live, audience, CAMP_NONE);
    live->kill_count = 0;
}

static void tell_capture(Live *live, const Audience *audience, uint32_t tick, const Event *event)
{
    const char *point = live->game->projection.stage.points[event->point].name;
    const char *camp = salient_camp_name((SalientCamp)event->camp);
    capture_encode(draft(live), tick, event->point, (SalientCamp)event->camp);
    send_draft(live, audience, CAMP_NONE);
    if (event->camp != CAMP_NONE && is_worth_logging(live))
        log_event(live->def.log, "capture",
                  LOG_FIELDS({"tick", .number = tick}, {"camp", camp}, {"point", point}),
                  "%s is taken by %s.", point, camp);
}

static void tell_order(Live *live, const Audience *audience, const Frame *frame, const Event *event)
{
    const Stage *stage = &live->game->projection.stage;
    SalientOrder order = order_to_wire(&frame->teams[event->team].order);
    order_given_encode(draft(live), frame->tick, event->team, (SalientCamp)event->camp, &order);
    send_draft(live, audience, event->camp);

    const char *camp = salient_camp_name((SalientCamp)event->camp);
    const char *team = stage->teams[event->team].name;
    const char *kind = salient_order_name(order.kind);
    const char *point = order.point == NO_POINT ? "" : stage->points[order.point].name;
    if (is_worth_logging(live))
        log_event(live->def.log, "order",
                  LOG_FIELDS({"tick", .number = frame->tick}, {"camp", camp}, {"team", team},
                             {"order", kind}, {"point", point}, {"reason", order.reason}),
                  "Order for %s %s: %s%s%s (%s).", camp, team, kind, *point ? " " : "", point,
                  *order.reason ? order.reason : "no reason given");
}

static void tell_outcome(Live *live, const Audience *audience, const Frame *frame)
{
    SalientScore score = score_of(frame);
    const char *winner = salient_outcome_name(score.outcome);
    uint32_t number = live->game->projection.stage.match.number;
    match_end_encode(draft(live), frame->tick, &score);
    send_draft(live, audience, CAMP_NONE);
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

void live_news_tell(Live *live, const Audience *audience)
{
    const Frame *frame = match_frame(live->game->match);
    for (const Event *event = frame->events; event < frame->events + frame->event_count; event++) {
        if (event->kind == EVENT_CAPTURE)
            tell_capture(live, audience, frame->tick, event);
        else if (event->kind == EVENT_ORDER)
            tell_order(live, audience, frame, event);
        else
            live->kills[live->kill_count++] = kill_to_wire(event);
        if (live->kill_count == LIVE_KILLS_PER_MESSAGE)
            flush_kills(live, audience, frame->tick);
    }
    if (frame->tick % KILLS_EVERY_TICKS == 0 || frame->tick == live->end_tick)
        flush_kills(live, audience, frame->tick);
    if (frame->tick == live->end_tick)
        tell_outcome(live, audience, frame);
}
