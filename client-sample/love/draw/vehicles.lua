-- The shapes of what drives and flies, sized by its radius and fitted out by its seats and weapons.
local emblem = require("draw.emblem")
local palette = require("draw.palette")

local graphics = love.graphics
local vehicles = {}

local MOST_SEATS_DRAWN = 8
local ROTOR_RADIANS_PER_S = 14

---@param row UnitType
---@param drawn_m number the radius that the shape is drawn for
local function scale_to(row, drawn_m)
    if not row.is_stand_in then graphics.scale(row.radius_m / drawn_m) end
end

--- Two abreast, from `x` backward, and lit where a passenger sits.
---@param entity Entity
---@param row UnitType
---@param x number
local function draw_seats(entity, row, x)
    for seat = 0, math.min(row.seats - 1, MOST_SEATS_DRAWN) - 1 do
        palette.use(seat < entity.passengers and "text" or "metal", 0.9)
        graphics.circle("fill", x - 0.42 * math.floor(seat / 2), seat % 2 * 0.6 - 0.3, 0.17, 10)
    end
end

---@type Shape
function vehicles.drone(figure, row)
    scale_to(row, 0.4)
    palette.use("text", 0.4)
    for corner = 0, 3 do
        graphics.circle("fill", corner % 2 * 0.7 - 0.35, corner < 2 and 0.35 or -0.35, 0.28, 12)
    end
    palette.use_camp(figure.entity)
    graphics.circle("fill", 0, 0, 0.32, 4)
    emblem.draw(figure.entity, row, 0, 0.14)
end

---@param figure Figure
---@param row UnitType
---@param shade number
local function draw_tracked(figure, row, shade)
    palette.use("metal")
    graphics.rectangle("fill", -1.5, -1.15, 3, 2.3)
    palette.use_camp(figure.entity, 0.7 * shade)
    graphics.polygon("fill", -1.4, -0.8, 1.2, -0.8, 1.65, 0, 1.2, 0.8, -1.4, 0.8)
    draw_seats(figure.entity, row, -0.1)
    graphics.rotate(math.rad(figure.turret - figure.heading))
    palette.use_camp(figure.entity, shade)
    graphics.rectangle("fill", 0, -0.13, 2.3, 0.26)
    graphics.circle("fill", 0, 0, 0.68, 16)
    emblem.draw(figure.entity, row, 0, 0.35)
end

--- More seats make it longer, and give it more axles.
---@param figure Figure
---@param row UnitType
---@param shade number
local function draw_wheeled(figure, row, shade)
    local benches = math.ceil(math.min(row.seats - 1, MOST_SEATS_DRAWN) / 2)
    local half, axles = 1.35 + 0.15 * benches, benches > 1 and 4 or 2
    palette.use("metal")
    for axle = 0, axles - 1 do
        local x = (2 * axle / (axles - 1) - 1) * (half - 0.55)
        graphics.rectangle("fill", x - 0.33, -1.12, 0.66, 2.24, 0.12)
    end
    palette.use_camp(figure.entity, 0.7 * shade)
    graphics.rectangle("fill", -half, -0.88, 2 * half, 1.76, 0.3)
    palette.use("glass", figure.entity.state == "dead" and 0.15 or 0.8)
    graphics.rectangle("fill", half - 0.6, -0.68, 0.24, 1.36)
    draw_seats(figure.entity, row, -half + 0.42 * benches)
    graphics.translate(half - 1.25, 0)
    graphics.rotate(math.rad(figure.turret - figure.heading))
    palette.use("metal")
    if #row.weapons > 0 then graphics.rectangle("fill", 0, -0.08, 1.5, 0.16) end
    palette.use_camp(figure.entity, shade)
    graphics.circle("fill", 0, 0, 0.5, 16)
    emblem.draw(figure.entity, row, 0, 0.3)
end

--- What fires shells has tracks and a big turret.
---@type Shape
function vehicles.tank(figure, row, world)
    local draw = (row.is_stand_in or world:carried(row, "shell")) and draw_tracked or draw_wheeled
    scale_to(row, 1.35)
    draw(figure, row, figure.entity.state == "parked" and 0.75 or 1)
end

local function draw_winged_frame()
    graphics.polygon("fill", 1, 0, -0.9, 2.2, -0.9, -2.2)
    graphics.polygon("fill", -1.2, 0, -2.1, 0.9, -2.1, -0.9)
    graphics.ellipse("fill", 0.1, 0, 2.1, 0.4, 16)
end

local function draw_hovering_frame()
    graphics.polygon("fill", -1, -0.26, -3, -0.08, -3, 0.08, -1, 0.26)
    graphics.rectangle("fill", -3, -0.55, 0.3, 1.1)
    graphics.ellipse("fill", 0.1, 0, 1.6, 0.78, 20)
end

---@param entity Entity
local function draw_rotor(entity)
    local spins = entity.state ~= "dead" and (entity.altitude > 0 or entity.state ~= "parked")
    graphics.push()
    graphics.rotate(spins and love.timer.getTime() * ROTOR_RADIANS_PER_S or math.pi / 4)
    palette.use("text", spins and 0.12 or 0)
    graphics.circle("fill", 0, 0, 2.3, 32)
    palette.use("metal", spins and 0.55 or 1)
    graphics.rectangle("fill", -2.3, -0.07, 4.6, 0.14)
    graphics.rectangle("fill", -0.07, -2.3, 0.14, 4.6)
    graphics.pop()
end

---@type Shape
function vehicles.aircraft(figure, row)
    local entity, heading = figure.entity, math.rad(figure.heading)
    local draw_frame = row.hovers and draw_hovering_frame or draw_winged_frame
    graphics.push()
    graphics.rotate(-heading)
    graphics.translate(0.2 + 2.5 * entity.altitude, 0.2 + 2.5 * entity.altitude)
    graphics.rotate(heading)
    scale_to(row, 2)
    palette.use("panel", 0.25)
    draw_frame()
    graphics.pop()
    scale_to(row, 2)
    graphics.scale(1 + 0.3 * entity.altitude)
    palette.use_camp(entity)
    draw_frame()
    palette.use("metal")
    graphics.ellipse("fill", row.hovers and 1.1 or 1, 0, row.hovers and 0.35 or 0.5,
        row.hovers and 0.45 or 0.2, 12)
    draw_seats(entity, row, -0.5)
    if row.hovers then draw_rotor(entity) end
    emblem.draw(entity, row, 0, 0.28)
end

return vehicles
