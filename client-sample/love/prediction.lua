-- Moves the player's soldier at once, and squares that with the server's word when it comes.
local movement = require("movement")

---@class Prediction
---@field sequence integer of the newest input
---@field motion Motion? after the newest input, while the player is on foot
local Prediction = {}
Prediction.__index = Prediction

local INPUTS_REPEATED = 4
-- Two seconds. A server that is further behind than this is not worth predicting.
local INPUTS_KEPT = 60

---@return Prediction
function Prediction.new()
    return setmetatable({sequence = 0, inputs = {}}, Prediction)
end

---@param input Input
function Prediction:add(input)
    self.sequence = self.sequence + 1
    self.inputs[self.sequence], self.inputs[self.sequence - INPUTS_KEPT] = input, nil
    if self.motion then self:play(input) end
end

---@param input Input
function Prediction:play(input)
    self.before = self.motion
    self.motion = movement.step(self.motion, input, self.body, self.terrain)
end

---@return Input[] newest_first
function Prediction:inputs_to_send()
    local inputs = {}
    for age = 0, INPUTS_REPEATED - 1 do inputs[age + 1] = self.inputs[self.sequence - age] end
    return inputs
end

--- Starts again from the own-unit row, and plays the inputs that the server had yet to.
---@param own_unit table
---@param body Body
---@param terrain Terrain
function Prediction:correct(own_unit, body, terrain)
    self.body, self.terrain = body, terrain
    self.motion, self.before = own_unit, self.before or own_unit
    for sequence = math.max(own_unit.input, self.sequence - INPUTS_KEPT) + 1, self.sequence do
        self:play(self.inputs[sequence])
    end
end

function Prediction:stop()
    self.motion, self.before = nil, nil
end

---@param share number of the way from the last tick to the next
---@return Pose
function Prediction:pose(share)
    local from, to = self.before, self.motion
    return {
        x = from.x + (to.x - from.x) * share,
        y = from.y + (to.y - from.y) * share,
        heading = from.heading + movement.turn_between(from.heading, to.heading) * share,
    }
end

return Prediction
