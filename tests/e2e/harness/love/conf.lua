-- This folder is a LÖVE game without a window, which only holds the sample's connection open.
---@param settings table
function love.conf(settings)
    for name in pairs(settings.modules) do settings.modules[name] = name == "timer" end
end
