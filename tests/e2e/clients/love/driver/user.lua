-- Stands in for the person: the keyboard, the mouse, and an eye on the screen's text.
local user = {keys = {}, mouse = {x = 0, y = 0, is_down = false}, screen = {}}

---@param ... string
---@return boolean
function love.keyboard.isScancodeDown(...)
    for _, key in ipairs({...}) do
        if user.keys[key] then return true end
    end
    return false
end

---@return number x
---@return number y
function love.mouse.getPosition()
    return user.mouse.x, user.mouse.y
end

---@param button integer
---@return boolean
function love.mouse.isDown(button)
    return button == 1 and user.mouse.is_down
end

local printf = love.graphics.printf

---@param text string
function love.graphics.printf(text, ...)
    table.insert(user.screen, text)
    printf(text, ...)
end

--- Holds these keys, and lets go of all others.
---@param ... string
function user.hold(...)
    user.keys = {}
    for _, key in ipairs({...}) do user.keys[key] = true end
end

---@param key string
function user.tap(key)
    love.event.push("keypressed", key, key, false)
end

---@param text string
---@return boolean
function user.sees(text)
    return table.concat(user.screen, "\n"):find(text, 1, true) ~= nil
end

return user
