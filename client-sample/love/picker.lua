-- The list of the types of soldier that the player can be, or of all the types that a spectator
-- may meet. It opens by itself on joining and between lives.
---@class Picker
---@field choices {index: integer, row: UnitType}[]
---@field is_open boolean
---@field is_joining boolean the player has neither picked nor begun to play
---@field page integer from 0
local Picker = {PAGE_SIZE = 9}
Picker.__index = Picker

local CAMP_PLACES = {red = 1, blue = 2}

---@param is_joining boolean
---@return Picker
function Picker.new(is_joining)
    return setmetatable({choices = {}, is_open = is_joining, is_joining = is_joining, page = 0},
        Picker)
end

---@param world World
---@param welcome table
function Picker:start_match(world, welcome)
    self.choices, self.page = {}, 0
    local watches = welcome.role == "spectator"
    for place, row in ipairs(world.types) do
        local count = not watches and row.soldiers[CAMP_PLACES[welcome.camp]] or 0
        if count > 0 or watches and row.rank > 0 then
            table.insert(self.choices, {index = place - 1, row = row})
        end
    end
    self.has_choice = #self.choices > (watches and 0 or 1)
end

---@return boolean
function Picker:is_shown()
    return self.is_open and self.has_choice == true
end

---@param is_open boolean
function Picker:set_open(is_open)
    self.is_open, self.is_joining = is_open, false
end

---@param is_down boolean whether the player is dead
function Picker:follow_life(is_down)
    if is_down ~= (self.was_down or false) and not self.is_joining then self.is_open = is_down end
    self.was_down = is_down
end

function Picker:turn_page()
    self.page = (self.page + 1) % math.ceil(#self.choices / Picker.PAGE_SIZE)
end

---@param number integer of a key
---@return {index: integer, row: UnitType}?
function Picker:choice(number)
    return self.choices[self.page * Picker.PAGE_SIZE + number]
end

return Picker
