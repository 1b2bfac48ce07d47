-- Draws the picker: each type's picture, name, numbers and weapons.
local Picker = require("picker")
local figures = require("draw.figures")
local palette = require("draw.palette")
local text = require("draw.text")

local graphics = love.graphics
local type_list = {WIDTH = 320}

local TOP, TITLE_HEIGHT, TALLEST_ROW, PICTURE_WIDTH = 72, 32, 46, 62

---@param world World
---@param choice {index: integer, row: UnitType}
---@param camp string
---@param x number
---@param y number
---@param height number
local function draw_picture(world, choice, camp, x, y, height)
    local row, weapon_index = choice.row, choice.row.weapons[1] or -1
    local weapon = world.weapons[weapon_index + 1]
    local entity = {kind = row.kind, type = choice.index, camp = camp, state = "hold", altitude = 0,
        passengers = 0, weapon = weapon_index, item = weapon and weapon.item}
    local reach_m = row.kind == "crate" and 0.7 * world.map.cell_size
        or math.max(1.4 * row.radius_m, 0.9)
    palette.use("ground")
    graphics.rectangle("fill", x, y + 2, PICTURE_WIDTH, height - 4, 4)
    graphics.push()
    graphics.translate(x + PICTURE_WIDTH / 2, y + height / 2)
    graphics.scale((height - 4) / 2 / reach_m)
    figures.draw_shape({entity = entity, heading = 0, turret = 0, state_s = 0}, world)
    graphics.pop()
end

---@param world World
---@param row UnitType
---@return string
local function describe_weapons(world, row)
    local names = {}
    for place, index in ipairs(row.weapons) do names[place] = world.weapons[index + 1].name end
    return table.concat(names, ", ")
end

---@param game Game
---@return string
local function title_of(game)
    local title = game.picker.is_joining and "Pick a type, or just go" or "Return as"
    if game:is_spectator() then title = "In this scenario" end
    return title .. (#game.picker.choices > Picker.PAGE_SIZE and "    (0 for more)" or "")
end

---@param game Game
function type_list.draw(game)
    local world, picker, watches = game.world, game.picker, game:is_spectator()
    local camp = game.decoder.welcome.camp
    local count = math.min(#picker.choices - picker.page * Picker.PAGE_SIZE, Picker.PAGE_SIZE)
    local height = math.min((graphics.getHeight() - TOP - TITLE_HEIGHT - 8) / count, TALLEST_ROW)
    local x, width = text.MARGIN + 10, type_list.WIDTH - 20
    local words_x, words_width = x + PICTURE_WIDTH + 10, width - PICTURE_WIDTH - 10
    text.draw_panel(text.MARGIN, TOP, type_list.WIDTH, TITLE_HEIGHT + count * height + 6)
    text.write_line(title_of(game), "fire", x, TOP + 8, width)
    for number = 1, count do
        local choice, y = picker:choice(number), TOP + TITLE_HEIGHT + (number - 1) * height
        if world.own_unit and world.own_unit.next_type == choice.index then
            palette.use("text", 0.16)
            graphics.rectangle("fill", x - 4, y, width + 8, height, 4)
        end
        draw_picture(world, choice, camp == "none" and "red" or camp, x, y, height)
        local key, middle = watches and "" or number .. "  ", y + height / 2
        text.write_line(key .. choice.row.name, "text", words_x, middle - 17, words_width - 70)
        text.write(choice.row.hp .. " hp", text.small, "wall", x, middle - 17, width, "right")
        text.write_line(describe_weapons(world, choice.row), "wall", words_x, middle, words_width)
    end
end

return type_list
