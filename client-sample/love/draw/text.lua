-- Text, and the panels behind it, in pixels.
local palette = require("draw.palette")

local graphics = love.graphics
local text = {MARGIN = 12, LINE = 20, small = graphics.newFont(14), large = graphics.newFont(24)}

---@param words string
---@param font love.Font
---@param colour string
---@param x number
---@param y number
---@param width number
---@param align "left"|"center"|"right"
function text.write(words, font, colour, x, y, width, align)
    x, y = math.floor(x), math.floor(y)
    palette.use("panel", 0.8)
    graphics.printf(words, font, x + 1, y + 1, width, align)
    palette.use(colour)
    graphics.printf(words, font, x, y, width, align)
end

---@param x number
---@param y number
---@param width number
---@param height number
function text.draw_panel(x, y, width, height)
    palette.use("panel", 0.78)
    graphics.rectangle("fill", x, y, width, height, 6)
end

--- Cuts off what would wrap.
---@param words string
---@param colour string
---@param x number
---@param y number
---@param width number
function text.write_line(words, colour, x, y, width)
    local _, lines = text.small:getWrap(words, width - text.small:getWidth("…"))
    text.write(#lines > 1 and lines[1] .. "…" or words, text.small, colour, x, y, width, "left")
end

return text
