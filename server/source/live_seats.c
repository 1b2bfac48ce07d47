#include "live_state.h"

#include "projection/translate.h"

/* Orders leave room for the commands that each seat and camp can need in one tick. */
#define MAX_ORDERS (LIVE_MAX_COMMANDS - 3 * MAX_PLAYERS - CAMP_COUNT)

/* In one tick, beyond one for each team. More would crowd other news out of the frame. */
#define SPARE_ORDERS 64

static const Verdict ADMITTED = {"ok", ""};

static int players_in(const Live *live, Camp camp)
{
    int count = 0;
    for (int player = 1; player <= MAX_PLAYERS; player++)
        count += live->seats[player].taken && live->seats[player].camp == camp;
    return count;
}

static bool has_bot_left(const Live *live, Camp camp)
{
    return players_in(live, camp) < live->game->def.rules.camps[camp].soldiers;
}

static Verdict admit_player(Live *live, SalientMember *member)
{
    Camp camp = (Camp)member->camp;
    if (camp == CAMP_NONE) {
        Camp emptier =
            players_in(live, CAMP_BLUE) < players_in(live, CAMP_RED) ? CAMP_BLUE : CAMP_RED;
        camp = has_bot_left(live, emptier) ? emptier : camp_opponent(emptier);
    }
    int player = 1;
    while (player <= MAX_PLAYERS && (live->seats[player].taken || live->seats[player].vacated))
        player++;
    if (player > MAX_PLAYERS || !has_bot_left(live, camp))
        return (Verdict){"camp_full", member->camp == SALIENT_NO_CAMP
                                          ? "There is no soldier left to take over."
                                          : "That camp has no soldier left to take over."};
    live->seats[player] = (Seat){.taken = true, .changed = true, .camp = camp};
    member->camp = (SalientCamp)camp;
    member->player = player;
    return ADMITTED;
}

static Verdict admit(void *self, SalientMember *member)
{
    Live *live = self;
    if (member->role == SALIENT_PLAYER)
        return admit_player(live, member);
    if (member->camp == SALIENT_NO_CAMP)
        member->camp = live->commanded[CAMP_RED] ? SALIENT_BLUE : SALIENT_RED;
    if (live->commanded[member->camp])
        return (Verdict){"camp_taken", "Somebody already commands that camp."};
    live->commanded[member->camp] = true;
    return ADMITTED;
}

static void set_away(void *self, const SalientMember *member, bool away)
{
    Seat *seat = &((Live *)self)->seats[member->player];
    *seat = (Seat){.taken = true, .away = away, .changed = true, .camp = seat->camp};
}

static void dismiss(void *self, const SalientMember *member)
{
    Live *live = self;
    if (member->role == SALIENT_PLAYER)
        live->seats[member->player] = (Seat){.vacated = true, .changed = true};
    else
        live->commanded[member->camp] = false;
}

static void update_tally(void *self, SalientMember *member)
{
    const Player *player = &match_frame(((Live *)self)->game->match)->players[member->player];
    member->kills = player->kills;
    member->deaths = player->deaths;
    member->captures = player->captures;
}

static void take_inputs(void *self, int player, const Inputs *inputs)
{
    input_queue_add(&((Live *)self)->seats[player].inputs, inputs);
}

static int orders_waiting(const Live *live, Camp camp)
{
    int count = 0;
    for (int i = 0; i < live->command_count; i++)
        count += live->commands[i].camp == camp;
    return count;
}

/* Of the route that the command would add to, once the orders that are waiting have been given. */
static int waypoints_by_then(const Live *live, const Order *standing, const Command *command)
{
    int count = standing->waypoint_count;
    for (const Command *earlier = live->commands; earlier < live->commands + live->command_count;
         earlier++)
        if (earlier->camp == command->camp && earlier->team == command->team)
            count = earlier->order.kind == ORDER_ROUTE
                        ? earlier->order.waypoint_count + (earlier->append ? count : 0)
                        : 0;
    return count;
}

static Verdict take_order(void *self, SalientCamp camp, const OrderRequest *request)
{
    Live *live = self;
    const Frame *frame = match_frame(live->game->match);
    if (live->command_count >= MAX_ORDERS ||
        orders_waiting(live, (Camp)camp) >= frame->team_count / CAMP_COUNT + SPARE_ORDERS)
        return (Verdict){"too_fast", "There are too many orders at once."};
    Command command = command_from_order(frame, camp, request);
    OrderResult result = match_check_order(live->game->match, &command);
    if (result == ORDER_ACCEPTED && command.append && command.order.kind == ORDER_ROUTE &&
        waypoints_by_then(live, &frame->teams[request->team].order, &command) +
                command.order.waypoint_count >
            ORDER_MAX_WAYPOINTS)
        result = ORDER_ROUTE_TOO_LONG;
    if (result == ORDER_ACCEPTED)
        live->commands[live->command_count++] = command;
    return (Verdict){order_verdict(result).code, order_verdict(result).reason};
}

static SalientOwnUnit own_unit(void *self, int player)
{
    const Live *live = self;
    SalientOwnUnit unit = own_unit_of(match_frame(live->game->match), player);
    unit.input = live->seats[player].inputs.applied;
    return unit;
}

static SalientGoal goal(void *self, uint32_t id, SalientCamp view)
{
    return goal_of(((Live *)self)->game->match, id, view);
}

const SourceSeats LIVE_SEATS = {admit,       set_away,   dismiss,  update_tally,
                                take_inputs, take_order, own_unit, goal};

static void add(Live *live, CommandKind kind, Camp camp, int player)
{
    live->commands[live->command_count++] = (Command){.kind = kind, .camp = camp, .player = player};
}

void live_seats_command(Live *live)
{
    const Frame *frame = match_frame(live->game->match);
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++) {
        if (live->commanded[camp] != live->told_commanded[camp])
            add(live, live->commanded[camp] ? COMMAND_TAKE_COMMAND : COMMAND_RELEASE_COMMAND, camp,
                NO_PLAYER);
        live->told_commanded[camp] = live->commanded[camp];
    }
    /* Those who leave go first, as a newcomer may need their soldier. */
    for (int player = 1; player <= MAX_PLAYERS; player++) {
        if (live->seats[player].vacated) {
            add(live, COMMAND_LEAVE, CAMP_NONE, player);
            live->seats[player] = (Seat){0};
        }
    }
    for (int player = 1; player <= MAX_PLAYERS; player++) {
        Seat *seat = &live->seats[player];
        SalientInput input;
        /* A match can have fewer soldiers than the last had players. They wait for one to come
         * free. */
        seat->changed |=
            seat->taken && frame->players[player].slot == 0 && frame->tick % TICKS_PER_SECOND == 0;
        if (seat->changed)
            add(live, COMMAND_JOIN, seat->camp, player);
        if (seat->changed && seat->away)
            add(live, COMMAND_STEP_AWAY, seat->camp, player);
        seat->changed = false;
        if (seat->taken && input_queue_next(&seat->inputs, &input))
            live->commands[live->command_count++] = command_from_input(player, &input);
    }
}

void live_seats_start_match(Live *live)
{
    live->command_count = 0;
    live->told_commanded[CAMP_RED] = live->told_commanded[CAMP_BLUE] = false;
    for (int player = 1; player <= MAX_PLAYERS; player++)
        live->seats[player].changed = live->seats[player].taken;
}
