/* The rest of the translation between the simulation and the protocol. */
#pragma once

#include "requests.h"
#include "sim/match.h"

/* 0 <= result < 360 */
float wire_degrees(float radians);

SalientEntity entity_exactly(const Rules *rules, const Entity *entity);
SalientScore score_of(const Frame *frame);
SalientOrder order_to_wire(const Order *order);
SalientKill kill_to_wire(const Rules *rules, const Event *event);

/* Has the id 0 while the player is dead, or has no soldier. */
SalientOwnUnit own_unit_of(const Frame *frame, int player);

/* Has no goal unless the unit is the view's own to know about. */
SalientGoal goal_of(const Match *match, EntityId id, SalientCamp view);

Command command_from_input(int player, const SalientInput *input);

/* A team of the other camp becomes one that does not exist. */
Command command_from_order(const Frame *frame, SalientCamp camp, const OrderRequest *request);

typedef struct OrderVerdict {
    const char *code, *reason;
} OrderVerdict;

OrderVerdict order_verdict(OrderResult result);
