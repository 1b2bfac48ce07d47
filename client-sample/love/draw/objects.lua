-- The shapes of projectiles with their blasts and smoke, of crates, and of any unknown kind.
local emblem = require("draw.emblem")
local palette = require("draw.palette")

local graphics = love.graphics
local objects = {}

local BLAST_S, USUAL_SPLASH_M = 0.4, 3.5
local SMOKE_SPREADS_S, PUFFS = 0.4, 7

---@param figure Figure
---@param radius_m number
local function draw_blast(figure, radius_m)
    local share, first_m = math.min(figure.state_s / BLAST_S, 1), math.min(radius_m, 1)
    palette.use("fire", 0.8 * (1 - share))
    graphics.circle("fill", 0, 0, first_m + (radius_m - first_m) * share, 24)
end

--- Its rim is where sight ends. It is thin enough to show whoever the server still sends.
---@param figure Figure
---@param radius_m number
local function draw_smoke(figure, radius_m)
    graphics.scale(radius_m * math.min(0.3 + figure.state_s / SMOKE_SPREADS_S, 1))
    palette.use("smoke", 0.3)
    graphics.circle("fill", 0, 0, 1, 40)
    palette.use("smoke", 0.17)
    for puff = 1, PUFFS do
        local angle = 2 * math.pi * puff / PUFFS + 0.15 * figure.state_s
        local radius = 0.46 + 0.08 * math.sin(figure.state_s + 2.4 * puff)
        graphics.circle("fill", 0.5 * math.cos(angle), 0.5 * math.sin(angle), radius, 20)
    end
end

---@param entity Entity
---@param weapon Weapon
local function draw_thrown(entity, weapon)
    graphics.scale(1 + 0.8 * entity.altitude)
    palette.use("metal")
    graphics.circle("fill", 0, 0, 0.3, 12)
    palette.use(weapon.smoke_m > 0 and "smoke" or "grenade", 1, 1.2)
    graphics.circle("fill", 0, 0, 0.21, 12)
end

---@type Shape
function objects.shell(figure, _, world)
    local entity, weapon = figure.entity, world:weapon_of(figure.entity)
    if entity.state == "dead" then
        draw_blast(figure, weapon and weapon.splash_m or USUAL_SPLASH_M)
    elseif weapon and weapon.smoke_m > 0 and entity.state == "hold" then
        draw_smoke(figure, weapon.smoke_m)
    elseif weapon and weapon.delivery == "thrown" then
        draw_thrown(entity, weapon)
    else
        palette.use("fire")
        graphics.ellipse("fill", 0, 0, 0.5, 0.15, 12)
    end
end

---@type Shape
function objects.missile(figure, row, world)
    if figure.entity.state ~= "dead" then
        palette.use("text", 0.35)
        graphics.polygon("fill", 0, 0, -3, 0.3, -3, -0.3)
    end
    objects.shell(figure, row, world)
end

--- A low one is a heap of bags, with the ground showing between them.
---@type Shape
function objects.crate(figure, row, world)
    local alpha = figure.entity.state == "dead" and 0.2 or 1
    graphics.scale(world.map.cell_size)
    if row.blocks_sight then
        palette.use("crate", alpha, 0.6)
        graphics.rectangle("fill", -0.5, -0.5, 1, 1)
        palette.use("crate", alpha)
        graphics.rectangle("fill", -0.38, -0.38, 0.76, 0.76)
    else
        for bag = 0, 5 do
            palette.use("sand", alpha, bag % 3 == 0 and 0.85 or 1)
            local x, y = bag % 2 / 2 - 0.25, (math.floor(bag / 2) - 1) / 3
            graphics.ellipse("fill", x, y, 0.24, 0.15, 12)
        end
    end
    if alpha == 1 then emblem.draw(figure.entity, row, 0, 0.12) end
end

--- For a kind that is newer than this client: a disc of its size, which points where it faces.
---@type Shape
function objects.unknown(figure, row)
    graphics.scale(math.max(row.radius_m, 0.5))
    palette.use_camp(figure.entity, 0.75)
    graphics.circle("fill", 0, 0, 1, 6)
    palette.use_camp(figure.entity, 1.15)
    graphics.circle("fill", 0.3, 0, 0.7, 3)
    emblem.draw(figure.entity, row, 0, 0.3)
end

return objects
