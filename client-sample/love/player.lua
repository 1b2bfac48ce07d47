-- What the player controls: sends its inputs, and says where to draw it.
local Prediction = require("prediction")
local Terrain = require("terrain")
local World = require("net.world")
local messages = require("net.messages")
local movement = require("movement")

---@class Player
---@field entity Entity? the soldier, or the vehicle that it is in
local Player = {}
Player.__index = Player

---@alias Pose {x: number, y: number, heading: number}

local TICK_S = 1 / World.TICK_RATE
-- The server plays one input a tick, so a burst after a slow frame would only be late.
local MOST_OWED_S = 4 * TICK_S
local CORRECTION_FADE_PER_S = 12

---@param connection Connection
---@return Player
function Player.new(connection)
    return setmetatable({connection = connection, prediction = Prediction.new(), owed_s = 0,
        offset_x = 0, offset_y = 0}, Player)
end

--- Takes in the newest own-unit row, and keeps any jump that it makes as an offset to fade.
---@param world World
---@param clock number
function Player:correct(world, clock)
    local row = world.own_unit
    local entity = row and row.id ~= 0 and world:find(row.id) or nil
    if row == self.row and entity == self.entity then return end
    local was = entity and self.entity and entity.id == self.entity.id and self:exact_pose(clock)
    self.row, self.row_tick, self.entity = row, world.tick, entity
    -- The world stands still once the match is decided.
    local is_over = world.score ~= nil and world.score.outcome ~= "undecided"
    if is_over or not was then self.prediction:stop() end
    if self.entity and self.entity.kind == "soldier" and not is_over then
        self.prediction:correct(row, movement.body(world, entity),
            Terrain.new(world.map, world.entities))
    end
    local now = was and self:exact_pose(clock)
    self.offset_x = now and self.offset_x + was.x - now.x or 0
    self.offset_y = now and self.offset_y + was.y - now.y or 0
end

---@return integer
function Player:seat()
    return self.entity and self.row.seat or messages.NO_SEAT
end

---@param dt number
---@param read_input fun(): Input
function Player:update(dt, read_input)
    local fade = math.exp(-CORRECTION_FADE_PER_S * dt)
    self.offset_x, self.offset_y = self.offset_x * fade, self.offset_y * fade
    self.owed_s = math.min(self.owed_s + dt, MOST_OWED_S)
    local prediction = self.prediction
    while self.owed_s >= TICK_S do
        self.owed_s = self.owed_s - TICK_S
        prediction:add(read_input())
        self.connection:send_unsequenced(
            messages.inputs(prediction.sequence, prediction:inputs_to_send()))
    end
end

---@param clock number
---@return Pose?
function Player:exact_pose(clock)
    if not self.entity then return nil end
    if self.prediction.motion then return self.prediction:pose(self.owed_s / TICK_S) end
    local row, elapsed_s = self.row, (clock - self.row_tick) * TICK_S
    return {x = row.x + row.drive_x * elapsed_s, y = row.y + row.drive_y * elapsed_s,
        heading = row.heading + row.turn_rate * elapsed_s}
end

---@param clock number
---@return Pose? pose nil while the player is dead
function Player:pose(clock)
    local pose = self:exact_pose(clock)
    if pose then pose.x, pose.y = pose.x + self.offset_x, pose.y + self.offset_y end
    return pose
end

return Player
