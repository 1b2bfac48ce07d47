-- Checks the LÖVE client's protocol and movement modules: luajit vectors.lua ROOT CHECK
local root, wanted_check = ...
package.path = root .. "/client-sample/love/?.lua;" .. package.path

local json = require("dkjson")
local msgpack = require("MessagePack")
local Acks = require("net.acks")
local Decoder = require("net.decoder")
local Picker = require("picker")
local Prediction = require("prediction")
local Terrain = require("terrain")
local World = require("net.world")
local messages = require("net.messages")
local movement = require("movement")

local GROUNDS = {["."] = World.OPEN, x = World.OPEN, ["#"] = World.WALL, ["~"] = World.WATER}
local checks = {}

---@param name string
---@return table
local function read_vectors(name)
    local file = assert(io.open(("%s/tests/vectors/%s.json"):format(root, name)))
    local vectors = assert(json.decode(file:read("*a")))
    file:close()
    return vectors
end

---@param hex string
---@return string
local function from_hex(hex)
    return (hex:gsub("..", function(byte) return string.char(tonumber(byte, 16)) end))
end

--- Lists must be as long as the expected ones, but maps may have more keys.
---@param actual any
---@param expected any
---@param where string
---@param tolerance number?
local function expect(actual, expected, where, tolerance)
    if type(expected) == "table" and type(actual) == "table" then
        expect(#actual, #expected, where .. " length")
        for key, value in pairs(expected) do
            expect(actual[key], value, where .. "." .. key, tolerance)
        end
    elseif type(expected) == "number" and type(actual) == "number" then
        assert(math.abs(actual - expected) <= (tolerance or 1e-6),
            ("%s is %s, not %s"):format(where, actual, expected))
    else
        assert(actual == expected, ("%s is %s, not %s"):format(where, actual, expected))
    end
end

---@param rows string[]
---@return table map
---@return Entity[] crates
local function read_map(rows)
    local map, crates = {width = #rows[1], height = #rows, cell_size = 1, cells = {}}, {}
    for row, text in ipairs(rows) do
        for column, symbol in text:gmatch("()(.)") do
            table.insert(map.cells, GROUNDS[symbol])
            if symbol == "x" then
                table.insert(crates, {kind = "crate", x = column - 0.5, y = row - 0.5})
            end
        end
    end
    return map, crates
end

---@param world World
---@return table[]
local function entities_now(world)
    local list = {}
    for slot = 0, world.slots - 1 do
        local entity = world.entities[slot]
        if entity then
            local x, y = World.position(entity, world.tick)
            table.insert(list, setmetatable({x = x, y = y}, {__index = entity}))
        end
    end
    return list
end

---@param decoder Decoder
---@param step table
---@param where string
local function check_step(decoder, step, where)
    decoder.acks = Acks.new()
    local message = msgpack.unpack(from_hex(step.hex))
    local applied = decoder:apply(message, 0)
    local world = decoder.world
    if step.applied ~= nil then
        expect(applied, step.applied, where .. " applied")
        expect(decoder.acks:take_due(1), applied and {message[2], 1} or nil, where .. " ack")
    end
    if step.entities then expect(entities_now(world), step.entities, where .. " entities") end
    for _, name in ipairs({"score", "own_unit", "goal"}) do
        if step[name] then expect(world[name], step[name], where .. " " .. name) end
    end
    for _, name in ipairs({"points", "teams"}) do
        for _, row in ipairs(step[name] or {}) do
            local actual = setmetatable({index = row.index}, {__index = world[name][row.index + 1]})
            expect(actual, row, where .. " " .. name)
        end
    end
end

---@param name string
local function check_stream(name)
    local vectors = read_vectors(name)
    assert(#vectors.cases > 0)
    for _, case in ipairs(vectors.cases) do
        local decoder = Decoder.new()
        for _, step in ipairs(vectors.prologue) do check_step(decoder, step, "prologue") end
        expect(decoder.world.map.cells, read_map(vectors.map).cells, "map")
        for index, step in ipairs(case.steps) do
            check_step(decoder, step, ("%s, step %d:"):format(case.name, index))
        end
    end
end

function checks.stream()
    check_stream("stream")
end

function checks.pause()
    local vectors, decoder = read_vectors("types"), Decoder.new()
    for _, step in ipairs(vectors.prologue) do check_step(decoder, step, "prologue") end
    for _ = 1, 2 do check_step(decoder, vectors.cases[1].steps[1], "the same tick") end
    expect(decoder.world.whole, true, "whole")
end

function checks.types()
    check_stream("types")
end

---@param rules table<string, number>
---@param types UnitType[]?
---@return Body body of the last type, or of the soldier in the rules
local function body_of(rules, types)
    local world = World.new({rules = rules, types = types, map = {}, points = {}})
    return movement.body(world, {kind = "soldier", type = #world.types - 1})
end

function checks.body()
    local rules = {["movement.ease_s"] = 0.3, ["soldier.speed_mps"] = 4}
    local body = body_of(rules, {{kind = "soldier", radius_m = 0.25, speed_mps = 4, turn_dps = 540},
        {kind = "guard", radius_m = 0.4}, {kind = "tank", radius_m = 2},
        {kind = "soldier", radius_m = 0.2, speed_mps = 7, turn_dps = 90}})
    expect(body, {speed_mps = 7, turn_dps = 90, radius_m = 0.4, ease_s = 0.3}, "the body")
end

function checks.picker()
    local types = {{kind = "soldier", soldiers = {0, 5}}, {kind = "tank", soldiers = {0, 0}}}
    for number = 1, 11 do types[2 + number] = {kind = "soldier", soldiers = {1, 0}} end
    local world, picker = World.new({types = types, map = {}, points = {}}), Picker.new(true)
    picker:start_match(world, {role = "player", camp = "blue"})
    expect(picker:is_shown(), false, "the picker with one type")
    picker:start_match(world, {role = "player", camp = "red"})
    expect({picker:is_shown(), picker:choice(1).index}, {true, 2}, "the first page")
    picker:turn_page()
    expect({picker:choice(2).index, picker:choice(3)}, {12}, "the second page")
    picker:set_open(false)
    for _, is_down in ipairs({false, true, false}) do
        picker:follow_life(is_down)
        expect(picker:is_shown(), is_down, "the picker between lives")
    end
end

---@param message any[]
---@return string
local function encode(message)
    if message[1] == messages.HELLO then
        local keys = {}
        for key, value in pairs(message[2]) do keys[key] = key ~= "protocol" and value or nil end
        return messages.hello(keys)
    elseif message[1] == messages.ACK then
        return messages.ack({unpack(message, 2)})
    elseif message[1] == messages.INPUT then
        local inputs = {}
        for index, input in ipairs({unpack(message, 3)}) do
            inputs[index] = {seen_tick = input[1], move_x = input[2], move_y = input[3],
                aim = input[4], aim_range = input[5], buttons = input[6], item = input[7]}
        end
        return messages.inputs(message[2], inputs)
    end
    return messages.keyed(message[1], message[2])
end

function checks.requests()
    for _, request in ipairs(read_vectors("requests")) do
        local ours, theirs = encode(request.message), from_hex(request.hex)
        expect(msgpack.unpack(ours), msgpack.unpack(theirs), request.name)
        -- An empty map and an empty array unpack alike.
        if request.name == "goodbye" then expect(ours, theirs, request.name) end
    end
end

function checks.movement()
    local vectors = read_vectors("movement")
    assert(#vectors.cases > 0)
    local terrain = Terrain.new(read_map(vectors.map))
    for _, case in ipairs(vectors.cases) do
        local body = body_of(case.rules)
        local motion = {x = case.start[1], y = case.start[2], drive_x = 0, drive_y = 0, heading = 0}
        for index, held in ipairs(case.inputs) do
            local input = {move_x = held[2], move_y = held[3], aim = held[4]}
            for _ = 1, held[1] do motion = movement.step(motion, input, body, terrain) end
            local expected, where = case.expect[index], ("%s, input %d"):format(case.name, index)
            expect({motion.x, motion.y, motion.drive_x, motion.drive_y}, {unpack(expected, 1, 4)},
                where, 0.005)
            expect(movement.turn_between(motion.heading, expected[5]), 0, where .. " heading", 0.05)
        end
    end
end

function checks.prediction()
    local vectors = read_vectors("movement")
    local terrain, body = Terrain.new(read_map(vectors.map)), body_of(vectors.cases[1].rules)
    local prediction = Prediction.new()
    local server = {input = 0, x = 0.5, y = 0.5, drive_x = 0, drive_y = 0, heading = 0}
    local input = {move_x = 1, move_y = 0, aim = 90}
    prediction:correct(server, body, terrain)
    for _ = 1, 10 do prediction:add(input) end
    local predicted = prediction.motion
    assert(predicted.x > 1, "the soldier did not move before the server had answered")

    for _ = 1, 4 do server = movement.step(server, input, body, terrain) end
    server.input, server.y = 4, 1.5
    prediction:correct(server, body, terrain)
    expect(prediction.motion, {x = predicted.x, y = 1.5}, "the motion after a nudge")
end

function checks.acks()
    local acks = Acks.new()
    for _, sequence in ipairs({4, 3, 5, 9}) do acks:add(sequence, 1) end
    expect(acks:take_due(1), {3, 3, 9, 1}, "the first ack")
    expect(acks:take_due(1.1), nil, "an ack too soon")
    expect(acks:take_due(1.5), {3, 3, 9, 1}, "the repeat")
    acks:take_due(2.5)
    expect(acks:take_due(3), nil, "an ack long after")
end

checks[wanted_check]()
