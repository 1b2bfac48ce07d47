-- The shapes of soldiers and guards: what they hold, and what their type carries.
local emblem = require("draw.emblem")
local palette = require("draw.palette")

local graphics = love.graphics
local people = {}

-- A gun of this range is a metre long.
local USUAL_RANGE_M = 45

---@param x number of its middle
local function draw_medkit(x)
    palette.use("text")
    graphics.rectangle("fill", x - 0.2, -0.22, 0.4, 0.44)
    palette.use("health", 1, 0.7)
    graphics.rectangle("fill", x - 0.06, -0.16, 0.12, 0.32)
    graphics.rectangle("fill", x - 0.16, -0.06, 0.32, 0.12)
end

---@param item string
---@param weapon Weapon?
local function draw_held(item, weapon)
    if weapon and weapon.delivery == "thrown" then
        palette.use(weapon.smoke_m > 0 and "smoke" or "grenade")
        graphics.circle("fill", 0.5, 0.3, 0.2, 10)
    elseif item == "medkit" then
        draw_medkit(0.55)
    elseif item == "launcher" then
        palette.use("metal")
        graphics.rectangle("fill", -0.5, 0.1, 1.4, 0.28)
    elseif item == "rifle" then
        local reach = math.min(weapon and weapon.range_m / USUAL_RANGE_M or 1, 2)
        palette.use("metal")
        graphics.rectangle("fill", 0, 0.06, 0.35 + 0.65 * reach, 0.15)
    end
end

--- An added type wears on its back what it is not holding.
---@param row UnitType
---@param in_hand Weapon?
---@param world World
local function draw_pack(row, in_hand, world)
    local function has_stowed(delivery)
        return world:carried(row, delivery) and not (in_hand and in_hand.delivery == delivery)
    end
    if has_stowed("missile") or has_stowed("shell") then
        palette.use("metal")
        graphics.rectangle("fill", -0.56, -0.65, 0.26, 1.3)
    elseif has_stowed("heal") then
        draw_medkit(-0.5)
    elseif has_stowed("thrown") then
        palette.use("grenade")
        graphics.circle("fill", -0.42, -0.18, 0.15, 8)
        graphics.circle("fill", -0.42, 0.18, 0.15, 8)
    end
end

---@param entity Entity
---@param row UnitType
---@param world World
local function draw_body(entity, row, world)
    local is_dead, weapon = entity.state == "dead", world:weapon_of(entity)
    draw_held(entity.item, weapon)
    if row.rank > 0 and not is_dead then draw_pack(row, weapon, world) end
    palette.use_camp(entity, 0.75)
    graphics.ellipse("fill", 0, 0, is_dead and 0.6 or 0.34, 0.5, 16)
    palette.use_camp(entity, 1.15)
    graphics.circle("fill", 0.05, 0, 0.27, 16)
end

---@type Shape
function people.soldier(figure, row, world)
    draw_body(figure.entity, row, world)
    emblem.draw(figure.entity, row, 0.05, 0.2)
end

---@type Shape
function people.guard(figure, row, world)
    draw_body(figure.entity, row, world)
    palette.use("metal")
    graphics.rectangle("fill", -0.12, -0.17, 0.34, 0.34)
    emblem.draw(figure.entity, row, 0.05, 0.13)
end

return people
