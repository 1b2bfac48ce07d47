package.path = os.getenv("DRIVER_SAMPLE") .. "/?.lua;" .. package.path
local Connection = require("net.connection")

-- The server skips these. Their acks settle ENet's round trip, as a minute of play would.
local UNKNOWN_MESSAGE, WARM_UP_MESSAGES = "\145\127", 100

function love.run()
    local connection = Connection.open(os.getenv("DRIVER_ADDRESS"), {name = "love", rate = 5})
    local unsent = WARM_UP_MESSAGES
    return function()
        while connection:receive() do love.timer.sleep(0) end
        while connection.connected and unsent > 0 do
            connection:send_reliably(UNKNOWN_MESSAGE)
            unsent = unsent - 1
        end
        if connection.ended then
            io.stderr:write(connection.ended.reason, "\n")
            return 1
        end
        love.timer.sleep(1 / 30)
    end
end
