-- Every colour of the client.
local palette = {
    red = {0.93, 0.33, 0.28}, blue = {0.3, 0.6, 0.98}, none = {0.86, 0.86, 0.8},
    ground = {0.27, 0.31, 0.25}, water = {0.16, 0.31, 0.42}, wall = {0.58, 0.56, 0.51},
    crate = {0.66, 0.48, 0.26}, metal = {0.1, 0.11, 0.12},
    fire = {1, 0.82, 0.4}, health = {0.5, 0.86, 0.45}, text = {0.95, 0.95, 0.92},
    panel = {0.05, 0.06, 0.07}, night = {0.02, 0.04, 0.16}, server = {1, 0.82, 0.4},
    smoke = {0.8, 0.82, 0.82}, grenade = {0.62, 0.72, 0.3}, sand = {0.74, 0.67, 0.48},
    glass = {0.62, 0.82, 0.88},
    -- Of emblems. None is near a camp's.
    yellow = {1, 0.88, 0.2}, white = {1, 1, 1}, green = {0.3, 0.95, 0.4}, black = {0, 0, 0},
    violet = {0.82, 0.5, 1},
}

---@param name string
---@param alpha number?
---@param brightness number?
function palette.use(name, alpha, brightness)
    local colour, by = palette[name] or palette.none, brightness or 1
    love.graphics.setColor(colour[1] * by, colour[2] * by, colour[3] * by, alpha or 1)
end

---@param entity Entity
---@param brightness number?
function palette.use_camp(entity, brightness)
    palette.use(entity.camp, 1, entity.state == "dead" and 0.35 or brightness)
end

return palette
