-- What a client knows of one match. Lengths are metres, and angles are degrees.
-- The protocol counts from 0 and Lua's lists from 1, so point `i` is `points[i + 1]`.
---@class World
---@field entities table<integer, Entity> by slot
---@field whole boolean all packets of `tick` have come
local World = {TICK_RATE = 30, SLOTS_PER_GENERATION = 1048576, OPEN = 0, WALL = 1, WATER = 2}
World.__index = World

--- It has every value of the field table. `x` and `y` are where it was at `anchor_tick`.
---@alias Entity table<string, any>

---@param start table the keys of a match start
---@return World
function World.new(start)
    local world = setmetatable(start, World)
    world.tick, world.whole, world.entities, world.map.cells = 0, false, {}, {}
    for _, point in ipairs(world.points) do
        point.owner, point.progress, point.contested = "none", 0, false
    end
    return world
end

---@param entity Entity
---@param tick number
---@return number x
---@return number y
function World.position(entity, tick)
    local elapsed_s = (tick - entity.anchor_tick) / World.TICK_RATE
    return entity.x + entity.vx * elapsed_s, entity.y + entity.vy * elapsed_s
end

---@param id integer
---@return Entity?
function World:find(id)
    local entity = self.entities[id % World.SLOTS_PER_GENERATION]
    return entity and entity.id == id and entity or nil
end

---@return boolean
function World:has_map()
    return #self.map.cells == self.map.width * self.map.height
end

return World
