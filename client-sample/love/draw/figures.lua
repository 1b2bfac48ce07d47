-- Draws entities, in metres. Each shape is drawn about the origin, facing along +x.
local palette = require("draw.palette")

local graphics = love.graphics
local figures = {}

local TRACER_S, BLAST_S = 0.12, 0.4
local shapes = {}

---@param entity Entity
---@param brightness number?
local function use_camp(entity, brightness)
    palette.use(entity.camp, 1, entity.state == "dead" and 0.35 or brightness)
end

---@param item string
local function draw_item(item)
    if item == "medkit" then
        palette.use("text")
        graphics.rectangle("fill", 0.35, -0.22, 0.4, 0.44)
        palette.use("health", 1, 0.7)
        graphics.rectangle("fill", 0.49, -0.16, 0.12, 0.32)
        graphics.rectangle("fill", 0.39, -0.06, 0.32, 0.12)
    elseif item == "launcher" then
        palette.use("metal")
        graphics.rectangle("fill", -0.5, 0.1, 1.4, 0.28)
    elseif item == "rifle" then
        palette.use("metal")
        graphics.rectangle("fill", 0, 0.06, 1, 0.15)
    end
end

---@param figure Figure
function shapes.soldier(figure)
    draw_item(figure.entity.item)
    use_camp(figure.entity, 0.75)
    graphics.ellipse("fill", 0, 0, figure.entity.state == "dead" and 0.6 or 0.34, 0.5, 16)
    use_camp(figure.entity, 1.15)
    graphics.circle("fill", 0.05, 0, 0.27, 16)
end

---@param figure Figure
function shapes.guard(figure)
    shapes.soldier(figure)
    palette.use("metal")
    graphics.rectangle("fill", -0.12, -0.17, 0.34, 0.34)
end

---@param figure Figure
function shapes.drone(figure)
    palette.use("text", 0.4)
    for corner = 0, 3 do
        graphics.circle("fill", corner % 2 * 0.7 - 0.35, corner < 2 and 0.35 or -0.35, 0.28, 12)
    end
    use_camp(figure.entity)
    graphics.circle("fill", 0, 0, 0.32, 4)
end

---@param figure Figure
function shapes.tank(figure)
    local shade = figure.entity.state == "parked" and 0.75 or 1
    palette.use("metal")
    graphics.rectangle("fill", -1.5, -1.15, 3, 2.3)
    use_camp(figure.entity, 0.7 * shade)
    graphics.polygon("fill", -1.4, -0.8, 1.2, -0.8, 1.65, 0, 1.2, 0.8, -1.4, 0.8)
    graphics.rotate(math.rad(figure.turret - figure.heading))
    use_camp(figure.entity, shade)
    graphics.rectangle("fill", 0, -0.13, 2.3, 0.26)
    graphics.circle("fill", 0, 0, 0.68, 16)
end

local function draw_airframe()
    graphics.polygon("fill", 1, 0, -0.9, 2.2, -0.9, -2.2)
    graphics.polygon("fill", -1.2, 0, -2.1, 0.9, -2.1, -0.9)
    graphics.ellipse("fill", 0.1, 0, 2.1, 0.4, 16)
end

---@param figure Figure
function shapes.aircraft(figure)
    local altitude, heading = figure.entity.altitude, math.rad(figure.heading)
    graphics.push()
    graphics.rotate(-heading)
    graphics.translate(0.2 + 2.5 * altitude, 0.2 + 2.5 * altitude)
    graphics.rotate(heading)
    palette.use("panel", 0.25)
    draw_airframe()
    graphics.pop()
    graphics.scale(1 + 0.3 * altitude)
    use_camp(figure.entity)
    draw_airframe()
    palette.use("metal")
    graphics.ellipse("fill", 1, 0, 0.5, 0.2, 12)
end

---@param figure Figure
function shapes.shell(figure)
    if figure.entity.state == "dead" then
        local share = math.min(figure.dead_s / BLAST_S, 1)
        palette.use("fire", 0.8 * (1 - share))
        graphics.circle("fill", 0, 0, 1 + 2.5 * share, 24)
    else
        palette.use("fire")
        graphics.ellipse("fill", 0, 0, 0.5, 0.15, 12)
    end
end

---@param figure Figure
function shapes.missile(figure)
    if figure.entity.state ~= "dead" then
        palette.use("text", 0.35)
        graphics.polygon("fill", 0, 0, -3, 0.3, -3, -0.3)
    end
    shapes.shell(figure)
end

---@param figure Figure
---@param world World
function shapes.crate(figure, world)
    local alpha = figure.entity.state == "dead" and 0.2 or 1
    graphics.scale(world.map.cell_size)
    palette.use("crate", alpha, 0.6)
    graphics.rectangle("fill", -0.5, -0.5, 1, 1)
    palette.use("crate", alpha)
    graphics.rectangle("fill", -0.38, -0.38, 0.76, 0.76)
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
    local entity = figure.entity
    local full = world.rules[entity.kind .. ".hp"]
    if not full or entity.state == "dead" or entity.hp >= full then return end
    local half = math.max(world.rules[entity.kind .. ".radius_m"] or 0, 0.6)
    local x, y = figure.x - half, figure.y - half - 0.5
    palette.use("panel", 0.7)
    graphics.rectangle("fill", x, y, 2 * half, 0.18)
    palette.use("health")
    graphics.rectangle("fill", x, y, 2 * half * entity.hp / full, 0.18)
end

--- The dead lie lowest, and what flies is on top.
---@param entity Entity
---@return integer
local function layer_of(entity)
    if entity.kind == "shell" or entity.kind == "missile" then return 4 end
    if entity.state == "dead" then return 1 end
    if entity.kind == "drone" or entity.altitude > 0 then return 4 end
    return (entity.kind == "soldier" or entity.kind == "guard") and 3 or 2
end

---@param figure Figure
---@param world World
local function draw_figure(figure, world)
    local shape = shapes[figure.entity.kind]
    if not shape or figure.entity.state == "ride" then return end
    graphics.push()
    graphics.translate(figure.x, figure.y)
    graphics.rotate(math.rad(figure.heading))
    draw_tracer(figure)
    shape(figure, world)
    graphics.pop()
    draw_health(figure, world)
end

---@param all table<integer, Figure>
---@param world World
function figures.draw(all, world)
    local layers = {{}, {}, {}, {}}
    for _, figure in pairs(all) do table.insert(layers[layer_of(figure.entity)], figure) end
    for _, layer in ipairs(layers) do
        -- Otherwise two that overlap could swap places from frame to frame.
        table.sort(layer, function(a, b) return a.entity.id < b.entity.id end)
        for _, figure in ipairs(layer) do draw_figure(figure, world) end
    end
end

return figures
