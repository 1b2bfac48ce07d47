-- The badge that tells an added type from the others of its kind, whatever its numbers are.
local palette = require("draw.palette")

local graphics = love.graphics
local emblem = {}

-- The counts have no common factor, so that neighbours differ in both, and 20 pairs come round.
local COLOURS = {"yellow", "white", "green", "black", "violet"}
local CORNERS = {16, 4, 3, 5}

--- After the first 20, it has a core of another colour.
---@param entity Entity
---@param row UnitType
---@param x number
---@param radius number
function emblem.draw(entity, row, x, radius)
    if row.rank == 0 then return end
    local number, brightness = row.rank - 1, entity.state == "dead" and 0.35 or 1
    local corners, round = CORNERS[number % #CORNERS + 1], math.floor(number / #COLOURS / #CORNERS)
    palette.use(COLOURS[number % #COLOURS + 1], 1, brightness)
    graphics.circle("fill", x, 0, radius * (corners < 5 and 1.25 or 1), corners)
    if round == 0 then return end
    palette.use(COLOURS[(number + round) % #COLOURS + 1], 1, brightness)
    graphics.circle("fill", x, 0, radius / 2, 8)
end

return emblem
