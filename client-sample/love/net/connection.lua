-- One ENet connection to a server.
local enet = require("enet")
local msgpack = require("MessagePack")
local messages = require("net.messages")

---@class Connection
---@field ended {title: string, reason: string}? why it is over
local Connection = {}
Connection.__index = Connection

local RELIABLE, UNSEQUENCED = 0, 1
local LEAVING_FOR_GOOD = 1
local UNACKED_LIMIT_MS = 600000
local LEAVE_TIMEOUT_MS, LEAVE_STEP_MS = 500, 10

---@param address string
---@param hello table
---@return Connection
function Connection.open(address, hello)
    local self = setmetatable({address = address, hello = hello}, Connection)
    self.host = enet.host_create(nil, 1, 2)
    local resolved, peer = pcall(self.host.connect, self.host, address, 2)
    if resolved then
        self.peer = peer
    else
        self:finish("Cannot connect", ("The host of %s is unknown."):format(address))
    end
    return self
end

---@param title string
---@param reason string
function Connection:finish(title, reason)
    self.ended = self.ended or {title = title, reason = reason}
end

--- Gives up without a goodbye, so that the resume token stays good.
function Connection:lose()
    if not self.peer then return end
    self.peer:reset()
    self.peer = nil
    if self.connected then
        self:finish("Connection lost", ("The server at %s is gone."):format(self.address))
    else
        self:finish("Cannot connect", ("No server answers at %s."):format(self.address))
    end
end

function Connection:greet()
    self.connected = true
    self.peer:throttle_configure(5000, 32, 0)
    -- By default, one packet that is lost six times ends it. The game watches for silence instead.
    self.peer:timeout(0, UNACKED_LIMIT_MS, UNACKED_LIMIT_MS)
    self:send_reliably(messages.hello(self.hello))
end

---@param data string
---@return any[]
function Connection:read(data)
    local message = msgpack.unpack(data)
    if message[1] == messages.REFUSAL then
        self:finish("The server refused you", message[2].reason)
    elseif message[1] == messages.GOODBYE then
        self:finish("The server said goodbye", message[2].reason)
    end
    return message
end

---@return any[]? message the next one, if one has come
function Connection:receive()
    while self.peer do
        local is_sound, event = pcall(self.host.service, self.host, 0)
        if not is_sound then return self:lose() end
        if not event then return nil end
        if event.type == "receive" then return self:read(event.data) end
        if event.type == "connect" then self:greet() else self:lose() end
    end
end

---@param data string
function Connection:send_reliably(data)
    if self.peer then self.peer:send(data, RELIABLE, "reliable") end
end

---@param data string
function Connection:send_unsequenced(data)
    if not self.peer then return end
    self.peer:send(data, UNSEQUENCED, "unsequenced")
    self.host:flush()
end

--- Frees the soldier at once, where a drop would keep it for 30 s.
function Connection:leave()
    if self.ended or not self.connected then return end
    self.peer:disconnect(LEAVING_FOR_GOOD)
    for _ = 1, LEAVE_TIMEOUT_MS / LEAVE_STEP_MS do
        local event = self.host:service(LEAVE_STEP_MS)
        if event and event.type == "disconnect" then return end
    end
end

return Connection
