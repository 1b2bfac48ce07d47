#include "idle_players.h"

#include "outbox.h"

#include <math.h>

/* Less than this is rounding in the client, and not a hand on the mouse. */
#define LEAST_CHANGE_OF_AIM_DEG 0.1f

static const Verdict IDLE = {"idle", "A bot minds your soldier until you move, aim or fire."};
static const Verdict ACTIVE = {"active", "Your soldier is yours again."};

static void set_idle(Host *host, Member *player, bool is_idle)
{
    if (player->is_idle == is_idle)
        return;
    player->is_idle = is_idle;
    host->source.seats->set_minded(host->source.self, player->line.player, is_idle);
    session_notify(host, player->session, is_idle ? IDLE : ACTIVE);
}

void idle_player_greet(Host *host, const Member *player)
{
    if (player->is_idle)
        session_notify(host, player->session, IDLE);
}

void idle_player_wait(Host *host, Member *player, uint64_t elapsed_ms)
{
    player->idle_ms += elapsed_ms;
    set_idle(host, player, player->idle_ms >= IDLE_AFTER_MS);
}

/* Clients may repeat the item that they hold in every input, so that is no sign of life. */
static bool moves_or_presses(const SalientInput *input)
{
    return input->move_x != 0.0f || input->move_y != 0.0f || input->fire || input->use;
}

void idle_player_hear(Host *host, Member *player, const Inputs *inputs)
{
    if (inputs->count == 0)
        return;
    float aim = inputs->items[0].aim;
    bool has_turned = fabsf(remainderf(aim - player->aim, 360.0f)) >= LEAST_CHANGE_OF_AIM_DEG;
    bool is_active = player->has_aimed && has_turned;
    if (has_turned || !player->has_aimed)
        player->aim = aim;
    player->has_aimed = true;
    for (int i = 0; i < inputs->count; i++)
        is_active |= moves_or_presses(&inputs->items[i]);
    if (!is_active)
        return;
    player->idle_ms = 0;
    set_idle(host, player, false);
}
