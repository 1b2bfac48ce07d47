-- Which cells a soldier cannot enter.
local World = require("net.world")

---@class Terrain
---@field cell_size number
local Terrain = {}
Terrain.__index = Terrain

--- Crates break, so make a new one for each snapshot.
---@param map table
---@param entities table<integer, Entity>
---@return Terrain
function Terrain.new(map, entities)
    local self = setmetatable({map = map, cell_size = map.cell_size, crates = {}}, Terrain)
    for _, entity in pairs(entities) do
        if entity.kind == "crate" and entity.state ~= "dead" then
            local column, row = self:cell_of(entity.x, entity.y)
            self.crates[row * map.width + column + 1] = true
        end
    end
    return self
end

---@param x number
---@param y number
---@return integer column
---@return integer row
function Terrain:cell_of(x, y)
    return math.floor(x / self.cell_size), math.floor(y / self.cell_size)
end

---@param column integer
---@param row integer
---@return boolean
function Terrain:is_closed(column, row)
    local map = self.map
    if column < 0 or row < 0 or column >= map.width or row >= map.height then return true end
    local cell = row * map.width + column + 1
    return map.cells[cell] ~= World.OPEN or self.crates[cell] == true
end

return Terrain
