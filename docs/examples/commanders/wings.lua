-- One team minds our home and then the middle. Each of the others takes a point on a wing, and goes
-- straight on to the enemy's home.

local routes = {}

local function next_stop(route)
    for _, stop in ipairs(route) do
        if stop.owner ~= game.camp or stop:progress(game.camp) < 1 then return stop end
    end
end

local function give_orders()
    for number, team in ipairs(game.teams()) do
        local route = routes[(number - 1) % #routes + 1]
        local stop = next_stop(route)
        if stop then game.attack(team, stop, "the next stop on our route") end
        if not stop then game.defend(team, route[#route], "the end of our route") end
    end
end

function game.on_start()
    local ours, theirs = game.map.bases[game.camp][1], game.map.bases[game.enemy(game.camp)][1]
    local rest, home, enemy_home = {}, nil, nil
    for _, point in ipairs(game.objectives()) do
        if point.owner == game.camp then home = point
        elseif point.owner then enemy_home = point
        else rest[#rest + 1] = point end
    end
    if not (ours and theirs and home and enemy_home) or #rest == 0 then return end

    local function detour(point)
        return game.distance(ours, point) + game.distance(point, theirs)
    end
    table.sort(rest, function(a, b) return detour(a) > detour(b) end)
    local middle = table.remove(rest)
    for _, wing in ipairs(rest) do routes[#routes + 1] = {wing, enemy_home} end
    routes[#routes + 1] = {home, middle}
    give_orders()
    game.every(2, give_orders)
end
