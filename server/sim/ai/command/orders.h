/* Giving a team an order. Built-in and remote commanders both come through here. */
#pragma once

#include "navigator.h"

bool orders_can_reach(const Navigator *nav, const Team *team, int point);

OrderResult orders_check(const Navigator *nav, const Command *command);

/* Gives a COMMAND_ORDER's order if it passes that check. */
void orders_give(Navigator *nav, const Command *command);
