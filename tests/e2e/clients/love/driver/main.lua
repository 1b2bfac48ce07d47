-- Runs the sample's own main.lua, and one of scripts.lua a frame at a time.
local Camera = require("camera")
local Game = require("game")
local scripts = require("scripts")
local user = require("user")

local FRAME_S = 1 / 30
local client = {}

--- Keeps hold of what the sample makes, so that it needs no door for tests.
---@param class table
---@param name string
local function watch(class, name)
    local new = class.new
    class.new = function(...)
        client[name] = new(...)
        return client[name]
    end
end

---@param problem any
function love.errorhandler(problem)
    io.stderr:write(debug.traceback(tostring(problem)), "\n")
    os.exit(1)
end

io.stdout:setvbuf("line")
watch(Game, "game")
watch(Camera, "camera")
dofile(os.getenv("DRIVER_SAMPLE") .. "/main.lua")

local draw = love.draw
local play = coroutine.wrap(function()
    scripts[os.getenv("DRIVER_SCRIPT")](client)
    user.tap("escape")
    while true do coroutine.yield() end
end)

function love.draw()
    user.screen = {}
    draw()
    play()
    -- Xvfb has no vertical sync to keep the client from taking a whole core.
    love.timer.sleep(FRAME_S / 2)
end
