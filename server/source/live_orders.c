/* Remote commanders. Orders are checked as they come, and then wait in line for the match. */
#include "live_state.h"

#include "projection/translate.h"

static Command *waiting_order(RemoteCommander *commander, int index)
{
    return &commander->orders[(commander->first_order + index) % LIVE_MAX_WAITING_ORDERS];
}

/* Of the route that the command would add to, once the orders that are waiting have been given. */
static int waypoints_by_then(RemoteCommander *commander, const Order *standing,
                             const Command *command)
{
    int count = standing->waypoint_count;
    for (int i = 0; i < commander->order_count; i++) {
        const Command *earlier = waiting_order(commander, i);
        if (earlier->team == command->team)
            count = earlier->order.kind == ORDER_ROUTE
                        ? earlier->order.waypoint_count + (earlier->append ? count : 0)
                        : 0;
    }
    return count;
}

Verdict live_orders_take(void *self, SalientCamp camp, const OrderRequest *request)
{
    Live *live = self;
    RemoteCommander *commander = &live->commanders[camp];
    const Frame *frame = match_frame(live->game->match);
    if (commander->order_count == LIVE_MAX_WAITING_ORDERS)
        return (Verdict){"too_fast", "Too many orders are waiting for the match to go on."};
    Command command = command_from_order(frame, camp, request);
    OrderResult result = match_check_order(live->game->match, &command);
    if (result == ORDER_ACCEPTED && command.append && command.order.kind == ORDER_ROUTE &&
        waypoints_by_then(commander, &frame->teams[request->team].order, &command) +
                command.order.waypoint_count >
            ORDER_MAX_WAYPOINTS)
        result = ORDER_ROUTE_TOO_LONG;
    if (result == ORDER_ACCEPTED) {
        *waiting_order(commander, commander->order_count++) = command;
        commander->has_given_order = true;
    }
    return (Verdict){order_verdict(result).code, order_verdict(result).reason};
}

void live_orders_command(Live *live)
{
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++) {
        RemoteCommander *commander = &live->commanders[camp];
        if (commander->has_given_order != commander->has_taken_command)
            live_add_command(live, (Command){commander->has_given_order ? COMMAND_TAKE_COMMAND
                                                                        : COMMAND_RELEASE_COMMAND,
                                             camp});
        commander->has_taken_command = commander->has_given_order;
        for (int i = 0; i < LIVE_ORDERS_PER_TICK && commander->order_count > 0; i++) {
            live_add_command(live, *waiting_order(commander, 0));
            commander->first_order = (commander->first_order + 1) % LIVE_MAX_WAITING_ORDERS;
            commander->order_count--;
        }
    }
}

void live_orders_start_match(Live *live)
{
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++) {
        RemoteCommander *commander = &live->commanders[camp];
        commander->has_given_order = commander->has_taken_command = false;
        commander->order_count = 0;
    }
}
