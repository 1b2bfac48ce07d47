-- Turns the server's messages into a World, and says what to ack. It touches no socket or clock.
local bit = require("bit")
local Acks = require("net.acks")
local World = require("net.world")
local messages = require("net.messages")
local rows = require("net.rows")

---@class Decoder
---@field welcome table
---@field world World?
local Decoder = {}
Decoder.__index = Decoder

local NAMED_VALUES = {kind = "kinds", camp = "camps", state = "states", item = "items"}
local FIRST_ITEM = 6

---@return Decoder
function Decoder.new()
    return setmetatable({welcome = {}, acks = Acks.new(), packets_of_tick = 0}, Decoder)
end

---@param message any[]
---@param now_s number
---@return boolean applied whether the message was state, and was applied
function Decoder:apply(message, now_s)
    if message[1] == messages.SNAPSHOT then
        return self:apply_packet(message, now_s)
    elseif message[1] == messages.WELCOME then
        self:apply_welcome(message[2])
    elseif message[1] == messages.MATCH_START then
        self.world, self.packets_of_tick = World.new(message[2]), 0
    elseif message[1] == messages.MAP_CHUNK then
        self:apply_runs(message[2].runs)
    else
        return false
    end
    return true
end

---@param welcome table
function Decoder:apply_welcome(welcome)
    self.welcome, self.zeros = welcome, {type = 0, weapon = 0, ammo = 0, passengers = 0}
    for index, field in ipairs(welcome.fields) do
        if field[1] == "identity" then self.identity_bit = bit.lshift(1, index - 1) end
        for _, value in ipairs(field[2]) do self.zeros[value[1]] = 0 end
    end
end

---@param runs integer[]
function Decoder:apply_runs(runs)
    local cells = self.world.map.cells
    local count = #cells
    for _, run in ipairs(runs) do
        local length = math.floor(run / 4)
        for cell = count + 1, count + length do cells[cell] = run % 4 end
        count = count + length
    end
end

---@param packet any[]
---@param now_s number
---@return boolean applied
function Decoder:apply_packet(packet, now_s)
    local world = self.world
    local sequence, match, tick, packets = packet[2], packet[3], packet[4], packet[5]
    if not world or match ~= world.match or tick < world.tick then return false end
    self.packets_of_tick = tick == world.tick and self.packets_of_tick + 1 or 1
    -- A paused match repeats its tick, which stays whole.
    world.tick, world.whole = tick, self.packets_of_tick >= packets
    for at = FIRST_ITEM, #packet do
        if packet[at][1] < 0 then
            rows.apply(world, packet[at], self.welcome)
        else
            self:apply_block(packet[at])
        end
    end
    self.acks:add(sequence, now_s)
    return true
end

---@param block integer[]
function Decoder:apply_block(block)
    local sector, at, slot = math.floor(block[1] / 2), 2, 0
    if block[1] % 2 == 1 then
        self:clear(sector, block[2], block[3])
        at = 4
    end
    while at <= #block do
        slot = slot + block[at]
        local mask, values = block[at + 1], {}
        at = self:read_values(block, at + 2, mask, values)
        self:apply_record(sector, slot, mask, values)
    end
end

---@param sector integer
---@param first integer
---@param beyond integer
function Decoder:clear(sector, first, beyond)
    local entities = self.world.entities
    for slot, entity in pairs(entities) do
        if entity.sector == sector and first <= slot and slot < beyond then entities[slot] = nil end
    end
end

---@param block integer[]
---@param at integer
---@param mask integer
---@param values table<string, number> is filled in
---@return integer at where the next record starts
function Decoder:read_values(block, at, mask, values)
    for index, field in ipairs(self.welcome.fields) do
        if bit.band(mask, bit.lshift(1, index - 1)) ~= 0 then
            for _, value in ipairs(field[2]) do
                values[value[1]], at = block[at] * value[2], at + 1
            end
        end
    end
    return at
end

---@param sector integer
---@param slot integer
---@param mask integer
---@param values table<string, number>
function Decoder:apply_record(sector, slot, mask, values)
    local entities = self.world.entities
    if bit.band(mask, self.identity_bit) ~= 0 then
        local id = values.generation * World.SLOTS_PER_GENERATION + slot
        entities[slot] = {id = id, sector = sector}
        self:overwrite(entities[slot], self.zeros)
    elseif not entities[slot] or entities[slot].sector ~= sector then
        return
    end
    if mask == 0 then
        entities[slot] = nil
        return
    end
    local entity = entities[slot]
    self:overwrite(entity, values)
    -- A projectile has no type, which comes as 0, like the first row.
    local row = self.world.types[entity.type + 1]
    if not row or row.kind ~= entity.kind then entity.type = -1 end
end

---@param entity Entity
---@param values table<string, number>
function Decoder:overwrite(entity, values)
    for key, value in pairs(values) do
        local names = self.welcome[NAMED_VALUES[key]]
        entity[key] = names and names[value + 1] or value
    end
    if values.enemy_in_sight then entity.enemy_in_sight = values.enemy_in_sight == 1 end
    if values.team then entity.team = values.team - 1 end
    if values.weapon then entity.weapon = values.weapon - 1 end
    if values.age then
        local sectors = self.world.sectors
        entity.x = entity.sector % sectors.columns * sectors.size + values.x
        entity.y = math.floor(entity.sector / sectors.columns) * sectors.size + values.y
        entity.anchor_tick = self.world.tick - values.age
    end
end

return Decoder
