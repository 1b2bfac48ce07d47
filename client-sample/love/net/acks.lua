-- The packets that were applied lately. Each is repeated, so a lost ack costs nothing.
---@class Acks
local Acks = {}
Acks.__index = Acks

local EVERY_S, EVERY_PACKETS, REPEAT_S, MOST_RANGES = 0.15, 32, 1, 64

---@return Acks
function Acks.new()
    return setmetatable({applied_s = {}, fresh = 0, sent_s = 0}, Acks)
end

---@param sequence integer
---@param now_s number
function Acks:add(sequence, now_s)
    self.applied_s[sequence] = now_s
    self.fresh = self.fresh + 1
end

---@param sorted integer[]
---@return integer[]
local function ranges_of(sorted)
    local ranges = {}
    for index, sequence in ipairs(sorted) do
        if sequence - 1 == sorted[index - 1] then
            ranges[#ranges] = ranges[#ranges] + 1
        else
            table.insert(ranges, sequence)
            table.insert(ranges, 1)
        end
    end
    return {unpack(ranges, math.max(#ranges - 2 * MOST_RANGES + 1, 1))}
end

---@param now_s number
---@return integer[]? ranges the `first, count` pairs to send now, if any
function Acks:take_due(now_s)
    if self.fresh < EVERY_PACKETS and now_s - self.sent_s < EVERY_S then return nil end
    self.fresh, self.sent_s = 0, now_s
    local sequences = {}
    for sequence, applied_s in pairs(self.applied_s) do
        sequences[#sequences + 1] = sequence
        if now_s - applied_s > REPEAT_S then self.applied_s[sequence] = nil end
    end
    table.sort(sequences)
    return sequences[1] and ranges_of(sequences)
end

return Acks
