-- This folder is a LÖVE game that runs the sample client, with a script at its controls.
local sample = os.getenv("DRIVER_SAMPLE")
package.path = sample .. "/?.lua;" .. package.path
dofile(sample .. "/conf.lua")

local configure = love.conf

---@param settings table
function love.conf(settings)
    configure(settings)
    -- The smallest window, because the processor draws it.
    settings.window.width = settings.window.minwidth
    settings.window.height = settings.window.minheight
    settings.window.msaa = 0
end
