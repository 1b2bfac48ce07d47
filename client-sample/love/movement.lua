-- How a player's soldier moves in one tick, as docs/protocol.md gives it.
local movement = {}

local DT = 1 / 30
local STOP_SPEED_MPS = 0.05

---@class Motion
---@field x number
---@field y number
---@field drive_x number
---@field drive_y number
---@field heading number

---@alias Body {speed_mps: number, turn_dps: number, ease_s: number, radius_m: number}

--- Every person keeps as far from walls as the widest type of person does.
---@param world World
---@param soldier Entity
---@return Body
function movement.body(world, soldier)
    local own = world:type_of(soldier)
    local radius_m = own.radius_m
    for _, row in ipairs(world.types) do
        if row.kind == "soldier" or row.kind == "guard" then
            radius_m = math.max(radius_m, row.radius_m)
        end
    end
    return {speed_mps = own.speed_mps, turn_dps = own.turn_dps, radius_m = radius_m,
        ease_s = world.rules["movement.ease_s"]}
end

---@param x number
---@param y number
---@return number
local function length(x, y)
    return math.sqrt(x * x + y * y)
end

---@param value number
---@param centre number
---@param reach number
---@return number
local function clamp_about(value, centre, reach)
    return math.max(centre - reach, math.min(centre + reach, value))
end

--- Keeps a position at the margin from the closed neighbours of a cell.
---@param terrain Terrain
---@param margin number
---@param column integer
---@param row integer
---@param x number
---@param y number
---@return number x
---@return number y
local function keep(terrain, margin, column, row, x, y)
    local half = terrain.cell_size / 2
    local centre_x, centre_y = (2 * column + 1) * half, (2 * row + 1) * half
    local side_x, side_y = x > centre_x and 1 or -1, y > centre_y and 1 or -1
    local closed_x = terrain:is_closed(column + side_x, row)
    local closed_y = terrain:is_closed(column, row + side_y)
    if closed_x then x = clamp_about(x, centre_x, half - margin) end
    if closed_y then y = clamp_about(y, centre_y, half - margin) end
    if closed_x or closed_y or not terrain:is_closed(column + side_x, row + side_y) then
        return x, y
    end
    local corner_x, corner_y = centre_x + side_x * half, centre_y + side_y * half
    local distance = length(x - corner_x, y - corner_y)
    if distance >= margin or distance == 0 then return x, y end
    local push = margin / distance
    return corner_x + (x - corner_x) * push, corner_y + (y - corner_y) * push
end

---@param terrain Terrain
---@param margin number
---@param x number
---@param y number
---@param step_x number
---@param step_y number
---@return number x
---@return number y
local function slide(terrain, margin, x, y, step_x, step_y)
    local parts = 1 + math.floor(length(step_x, step_y) / (0.9 * margin))
    for _ = 1, parts do
        local column, row = terrain:cell_of(x, y)
        local to_x, to_y = x + step_x / parts, y + step_y / parts
        to_x, to_y = keep(terrain, margin, column, row, to_x, to_y)
        local to_column, to_row = terrain:cell_of(to_x, to_y)
        if terrain:is_closed(to_column, to_row) then break end
        if to_column ~= column or to_row ~= row then
            to_x, to_y = keep(terrain, margin, to_column, to_row, to_x, to_y)
        end
        x, y = to_x, to_y
    end
    return x, y
end

---@param motion Motion
---@param input Input
---@param body Body
---@return number drive_x
---@return number drive_y
local function drive(motion, input, body)
    local ease = math.min(2.5 * DT / math.max(body.ease_s, DT), 1)
    local push = length(input.move_x, input.move_y)
    local speed = body.speed_mps / math.max(push, 1)
    local x = motion.drive_x + (input.move_x * speed - motion.drive_x) * ease
    local y = motion.drive_y + (input.move_y * speed - motion.drive_y) * ease
    if push == 0 and length(x, y) <= STOP_SPEED_MPS then return 0, 0 end
    return x, y
end

---@param from number
---@param to number
---@return number degrees the short way round, from -180 to 180
function movement.turn_between(from, to)
    return (to - from + 180) % 360 - 180
end

---@param motion Motion
---@param input Input
---@param body Body
---@param terrain Terrain
---@return Motion
function movement.step(motion, input, body, terrain)
    local drive_x, drive_y = drive(motion, input, body)
    local margin = math.max(body.radius_m, 0.2 * terrain.cell_size)
    local x, y = slide(terrain, margin, motion.x, motion.y, drive_x * DT, drive_y * DT)
    local wanted_turn = movement.turn_between(motion.heading, input.aim)
    local heading = motion.heading + clamp_about(wanted_turn, 0, body.turn_dps * DT)
    return {x = x, y = y, drive_x = drive_x, drive_y = drive_y, heading = heading % 360}
end

return movement
