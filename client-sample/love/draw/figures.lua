-- Draws entities, in metres. Each shape is drawn about the origin, facing along +x.
local objects = require("draw.objects")
local palette = require("draw.palette")
local people = require("draw.people")
local vehicles = require("draw.vehicles")

local graphics = love.graphics
local figures = {}

---@alias Shape fun(figure: Figure, row: UnitType, world: World)

local TRACER_S = 0.12
local SHAPES = {
    soldier = people.soldier, guard = people.guard,
    drone = vehicles.drone, tank = vehicles.tank, aircraft = vehicles.aircraft,
    shell = objects.shell, missile = objects.missile, crate = objects.crate,
}

---@param figure Figure
---@param world World
function figures.draw_shape(figure, world)
    local shape = SHAPES[figure.entity.kind] or objects.unknown
    shape(figure, world:type_of(figure.entity), world)
end

---@param figure Figure
local function draw_tracer(figure)
    local range = figure.entity.shot_range
    if figure.since_shot_s > TRACER_S or range == 0 then return end
    palette.use("fire", 0.9 * (1 - figure.since_shot_s / TRACER_S))
    graphics.rectangle("fill", 0.9, -0.04, math.max(range - 0.9, 0), 0.08)
end

---@param figure Figure
---@param world World
local function draw_health(figure, world)
    local entity, row = figure.entity, world:type_of(figure.entity)
    local full = row.hp
    if entity.state == "dead" or entity.hp >= full then return end
    local half = math.max(row.radius_m, 0.6)
    local x, y = figure.x - half, figure.y - half - 0.5
    palette.use("panel", 0.7)
    graphics.rectangle("fill", x, y, 2 * half, 0.18)
    palette.use("health")
    graphics.rectangle("fill", x, y, 2 * half * entity.hp / full, 0.18)
end

--- The dead lie lowest, and what flies is on top, above any smoke.
---@param entity Entity
---@return integer
local function layer_of(entity)
    if entity.kind == "shell" or entity.kind == "missile" then
        return entity.state == "hold" and 4 or 5
    end
    if entity.state == "dead" then return 1 end
    if entity.kind == "drone" or entity.altitude > 0 then return 5 end
    return (entity.kind == "soldier" or entity.kind == "guard") and 3 or 2
end

---@param figure Figure
---@param world World
local function draw_figure(figure, world)
    if figure.entity.state == "ride" then return end
    graphics.push()
    graphics.translate(figure.x, figure.y)
    graphics.rotate(math.rad(figure.heading))
    draw_tracer(figure)
    figures.draw_shape(figure, world)
    graphics.pop()
    draw_health(figure, world)
end

---@param all table<integer, Figure>
---@param world World
function figures.draw(all, world)
    local layers = {{}, {}, {}, {}, {}}
    for _, figure in pairs(all) do table.insert(layers[layer_of(figure.entity)], figure) end
    for _, layer in ipairs(layers) do
        -- Otherwise two that overlap could swap places from frame to frame.
        table.sort(layer, function(a, b) return a.entity.id < b.entity.id end)
        for _, figure in ipairs(layer) do draw_figure(figure, world) end
    end
end

return figures
