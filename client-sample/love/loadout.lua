-- The weapons of what the player controls, in the order of their number keys.
local messages = require("net.messages")

local loadout = {}

---@class Slot
---@field index integer into the match's weapons, from 0
---@field weapon Weapon
---@field ammo integer -1 never runs out

--- What heals comes last, so that the first keys always fight. A passenger has no weapons.
---@param world World
---@param player Player
---@return Slot[]
function loadout.of(world, player)
    local slots = {}
    if not player.entity or player:seat() == messages.PASSENGER then return slots end
    for _, heals in ipairs({false, true}) do
        for place, index in ipairs(world:type_of(player.entity).weapons) do
            local weapon = world.weapons[index + 1]
            if (weapon.delivery == "heal") == heals then
                local ammo = player.row.ammo[place] or 0
                table.insert(slots, {index = index, weapon = weapon, ammo = ammo})
            end
        end
    end
    return slots
end

return loadout
