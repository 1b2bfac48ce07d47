-- Turns snapshots into smooth motion: runs a clock, and fades each correction in.
local World = require("net.world")
local movement = require("movement")

---@class Playback
---@field clock number the tick on screen, with its fraction
---@field figures table<integer, Figure> by id
local Playback = {}
Playback.__index = Playback

--- An entity as it is drawn.
---@class Figure
---@field entity Entity
---@field x number
---@field y number
---@field heading number
---@field turret number
---@field since_shot_s number
---@field state_s number since its state last changed

local CLOCK_PULL_PER_S = 3
local MOST_TICKS_OFF = 8
local FADE_PER_S = 14

---@return Playback
function Playback.new()
    return setmetatable({clock = 0, figures = {}}, Playback)
end

---@param entity Entity
---@return Figure
local function new_figure(entity)
    return {heading = entity.heading, turret = entity.turret, shots = entity.shots,
        offset_x = 0, offset_y = 0, since_shot_s = math.huge, state_s = 0}
end

---@param figure Figure
---@param entity Entity
---@param clock number
---@param fade number the share of each correction that is left after this frame
local function move(figure, entity, clock, fade)
    local x, y = World.position(entity, clock)
    local anchor = figure.anchor or {}
    if figure.anchor then
        local old_x, old_y = World.position(anchor, clock)
        figure.offset_x = (figure.offset_x + old_x - x) * fade
        figure.offset_y = (figure.offset_y + old_y - y) * fade
    end
    anchor.x, anchor.y, anchor.vx, anchor.vy = entity.x, entity.y, entity.vx, entity.vy
    figure.anchor, anchor.anchor_tick = anchor, entity.anchor_tick
    figure.x, figure.y = x + figure.offset_x, y + figure.offset_y
    figure.heading = entity.heading + movement.turn_between(entity.heading, figure.heading) * fade
    figure.turret = entity.turret + movement.turn_between(entity.turret, figure.turret) * fade
end

---@param newest_tick integer
---@param dt number
function Playback:follow(newest_tick, dt)
    local lead = self.clock + dt * World.TICK_RATE - newest_tick
    lead = math.max(-MOST_TICKS_OFF, math.min(MOST_TICKS_OFF, lead))
    self.clock = newest_tick + lead * math.exp(-CLOCK_PULL_PER_S * dt)
end

---@param world World
---@param dt number
function Playback:update(world, dt)
    self:follow(world.tick, dt)
    local figures, fade = {}, math.exp(-FADE_PER_S * dt)
    for _, entity in pairs(world.entities) do
        local figure = self.figures[entity.id] or new_figure(entity)
        move(figure, entity, self.clock, fade)
        figure.since_shot_s = entity.shots == figure.shots and figure.since_shot_s + dt or 0
        figure.state_s = entity.state == figure.state and figure.state_s + dt or 0
        figure.entity, figure.shots, figure.state = entity, entity.shots, entity.state
        figures[entity.id] = figure
    end
    self.figures = figures
end

return Playback
