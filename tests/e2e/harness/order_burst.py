"""A commander on stock ENet who sends many long orders at once."""

from peer import ORDER, ORDER_RESULT, Peer

ORDERS = 200


def join(port):
    return Peer(port, role="commander", camp="red").run_ticks(2)


def send(commander):
    world = commander.world
    teams = [index for index, team in enumerate(world.teams) if team.camp == "red"]
    route = [[point.x, point.y] for point in world.points * 32][:32]
    for request in range(1, ORDERS + 1):
        commander.send([ORDER, {"request": request, "team": teams[request % len(teams)],
                                "order": "route", "waypoints": route}])


def answers(commander):
    """The requests that have been answered, once that is all of them or the connection is gone."""
    commander.until(lambda: len(commander.of_type(ORDER_RESULT)) == ORDERS
                    or commander.disconnected)
    return [message[1]["request"] for message in commander.of_type(ORDER_RESULT)]
