#include "event_messages.h"

#include "news.h"
#include "projection/translate.h"

/* Kills are gathered, because a large battle has hundreds a second. */
#define KILLS_EVERY_TICKS 6

static Writer *draft(Game *game)
{
    writer_clear(&game->message);
    return &game->message;
}

static void send_draft(Game *game, const Audience *audience, Camp camp)
{
    if (audience)
        audience->tell(audience->host, (SalientCamp)camp, &game->message);
    if (game->recorder)
        recorder_add(game->recorder, &game->message);
}

static void flush_kills(Game *game, const Audience *audience, uint32_t tick)
{
    if (game->kill_count == 0)
        return;
    kills_encode(draft(game), tick, game->kills, game->kill_count);
    send_draft(game, audience, CAMP_NONE);
    game->kill_count = 0;
}

static void tell_event(Game *game, const Audience *audience, const Frame *frame, const Event *event)
{
    if (event->kind == EVENT_CAPTURE) {
        capture_encode(draft(game), frame->tick, event->point, (SalientCamp)event->camp);
        send_draft(game, audience, CAMP_NONE);
    } else if (event->kind == EVENT_ORDER) {
        SalientOrder order = order_to_wire(&frame->teams[event->team].order);
        order_given_encode(draft(game), frame->tick, event->team, (SalientCamp)event->camp, &order);
        send_draft(game, audience, event->camp);
    } else {
        game->kills[game->kill_count++] = kill_to_wire(frame->rules, event);
    }
    if (game->kill_count == GAME_KILLS_PER_MESSAGE)
        flush_kills(game, audience, frame->tick);
}

void event_messages_send(Game *game, const Audience *audience)
{
    const Frame *frame = match_frame(game->match);
    bool has_just_ended = game->end_tick != 0 && frame->tick == game->end_tick;
    for (int i = 0; i < frame->event_count; i++)
        tell_event(game, audience, frame, &frame->events[i]);
    if (frame->tick % KILLS_EVERY_TICKS == 0 || has_just_ended)
        flush_kills(game, audience, frame->tick);
    if (has_just_ended) {
        SalientScore score = score_of(frame);
        match_end_encode(draft(game), frame->tick, &score);
        send_draft(game, audience, CAMP_NONE);
    }
}
