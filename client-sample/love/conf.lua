---@param settings table
function love.conf(settings)
    settings.version = "11.4"
    settings.window.title = "Salient"
    settings.window.width, settings.window.height = 1280, 720
    settings.window.minwidth, settings.window.minheight = 640, 400
    settings.window.resizable = true
    settings.window.msaa = 4
    for _, unused in ipairs({"audio", "sound", "physics", "joystick", "video"}) do
        settings.modules[unused] = false
    end
end
