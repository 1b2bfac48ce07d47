-- What the user does in each test. A script fails by raising an error.
local json = require("dkjson")
local World = require("net.world")
local user = require("user")

local PATIENCE_S = 50
local scripts = {}

---@alias Client {game: Game, camera: Camera}

---@param what string
---@param condition fun(): any is asked once a frame
---@return any value the condition's first true one
local function wait_for(what, condition)
    local deadline = love.timer.getTime() + PATIENCE_S
    repeat
        local value = condition()
        if value then return value end
        coroutine.yield()
    until love.timer.getTime() > deadline
    error(("gave up waiting for %s; the screen has: %s"):format(what, json.encode(user.screen)))
end

---@param text string
local function wait_to_see(text)
    wait_for(text, function() return user.sees(text) end)
end

---@param client Client
---@param kind string
---@param camp string
---@return Figure?
local function find(client, kind, camp)
    for _, figure in pairs(client.game.playback.figures) do
        local entity = figure.entity
        if entity.kind == kind and entity.camp == camp and entity.state ~= "dead" then
            return figure
        end
    end
end

---@param client Client
---@param kind string
local function wait_to_control(client, kind)
    wait_for("control of a " .. kind, function()
        local entity = client.game.player.entity
        return entity and entity.kind == kind
    end)
end

--- Judged by the server's word, and not by the prediction.
---@param client Client
---@param distance_m number
local function go_east(client, distance_m)
    local world = client.game.world
    local goal_x = world.own_unit.x + distance_m
    user.hold("d")
    wait_for("a move east", function() return world.own_unit.x > goal_x end)
    user.hold()
end

---@param client Client
local function wait_for_prediction_to_agree(client)
    wait_for("the prediction to agree with the server", function()
        local row, pose = client.game.world.own_unit, client.game.pose
        return row.drive_x == 0 and math.abs(pose.x - row.x) + math.abs(pose.y - row.y) < 0.01
    end)
end

---@param client Client
local function shoot_the_enemy(client)
    user.mouse.x, user.mouse.y = love.graphics.getWidth(), love.graphics.getHeight() / 2
    wait_for("a kill", function()
        local enemy = find(client, "guard", "blue")
        if enemy then user.mouse.x, user.mouse.y = client.camera:to_screen(enemy.x, enemy.y) end
        user.mouse.is_down = enemy ~= nil
        return user.sees("You killed a blue guard")
    end)
    user.mouse.is_down = false
end

---@param client Client
function scripts.play(client)
    wait_to_control(client, "soldier")
    go_east(client, 2)
    wait_for_prediction_to_agree(client)
    user.tap("3")
    wait_for("the medkit", function() return client.game.player.entity.item == "medkit" end)
    user.tap("1")
    shoot_the_enemy(client)
    user.tap("e")
    wait_to_control(client, "tank")
    go_east(client, 5)
end

---@param world World
local function report(world)
    local entities = {}
    for _, entity in pairs(world.entities) do
        local x, y = World.position(entity, world.tick)
        table.insert(entities, {id = entity.id, x = x, y = y, kind = entity.kind,
            camp = entity.camp, hp = entity.hp, state = entity.state, heading = entity.heading,
            turret = entity.turret, shots = entity.shots, item = entity.item, team = entity.team,
            vehicle = entity.vehicle})
    end
    print(json.encode({match = world.match, tick = world.tick, entities = entities}))
end

--- Prints each whole snapshot for as long as the test lets it run.
---@param client Client
function scripts.watch(client)
    local reported_tick
    while true do
        local world = wait_for("the map", function()
            return client.game:has_map() and client.game.world
        end)
        if world.whole and world.tick ~= reported_tick then
            report(world)
            reported_tick = world.tick
        end
        coroutine.yield()
    end
end

function scripts.be_refused()
    wait_to_see("The server refused you")
    print(table.concat(user.screen, "\n"))
end

---@param client Client
function scripts.lose_the_server(client)
    wait_to_control(client, "soldier")
    print("playing")
    wait_to_see("The server is silent")
    -- One long frame saves waiting for the client's patience to run out.
    love.update(PATIENCE_S)
    wait_to_see("Connection lost")
    print("lost")
    local lost = client.game
    user.tap("r")
    wait_for("a new connection", function() return client.game ~= lost end)
    wait_to_control(client, "soldier")
    assert(client.game.decoder.welcome.player == lost.decoder.welcome.player, "it joined afresh")
end

return scripts
