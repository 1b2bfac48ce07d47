-- Turns the keyboard and the mouse into inputs. Keys go by place, so WASD suits any layout.
local messages = require("net.messages")

---@class Controls
local Controls = {}
Controls.__index = Controls

local USE_KEY, FIRE_BUTTON = "e", 1
local ITEM_KEYS = {["1"] = "rifle", ["2"] = "launcher", ["3"] = "medkit"}

---@param camera Camera
---@return Controls
function Controls.new(camera)
    return setmetatable({camera = camera}, Controls)
end

--- A tap can begin and end between two ticks, so it is kept for the next input.
---@param scancode string
function Controls:key_pressed(scancode)
    self.tapped_use = self.tapped_use or scancode == USE_KEY
    self.item = ITEM_KEYS[scancode] or self.item
end

---@param button integer
function Controls:mouse_pressed(button)
    self.tapped_fire = self.tapped_fire or button == FIRE_BUTTON
end

---@param ... string scancodes
---@return integer
local function held(...)
    return love.keyboard.isScancodeDown(...) and 1 or 0
end

---@return number x
---@return number y
function Controls.direction()
    return held("d", "right") - held("a", "left"), held("s", "down") - held("w", "up")
end

--- The camera is on the player, so the aim is from the middle of the window.
---@return number degrees
---@return number range_m
function Controls:aim()
    local width, height = love.graphics.getDimensions()
    local x, y = love.mouse.getPosition()
    x, y = x - width / 2, y - height / 2
    return math.deg(math.atan2(y, x)) % 360, math.sqrt(x * x + y * y) / self.camera:pixels_per_m()
end

---@return integer
function Controls:take_buttons()
    local fire = self.tapped_fire or love.mouse.isDown(FIRE_BUTTON)
    local use = self.tapped_use or love.keyboard.isScancodeDown(USE_KEY)
    self.tapped_fire, self.tapped_use = false, false
    return (fire and messages.FIRE or 0) + (use and messages.USE or 0)
end

---@param items string[] the welcome's
---@return integer
function Controls:take_item(items)
    local wanted = self.item
    self.item = nil
    for index, name in ipairs(items) do
        if name == wanted then return index - 1 end
    end
    return 0
end

---@param seen_tick number
---@param items string[] the welcome's
---@return Input
function Controls:read(seen_tick, items)
    local input = {seen_tick = seen_tick}
    input.buttons, input.item = self:take_buttons(), self:take_item(items)
    input.move_x, input.move_y = self.direction()
    input.aim, input.aim_range = self:aim()
    return input
end

return Controls
