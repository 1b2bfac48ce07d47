---@meta
-- Salient's scripting API, for the Lua language server. The reference in scripting.md is made from this file.

---@alias Camp "red"|"blue"
---@alias Want "nothing"|"take"|"hold"|"fetch"|"bring"|"escort"|"stop"|"destroy"
---@alias Kind "soldier"|"guard"|"drone"|"tank"|"aircraft"

-- ## The match

---The one global. Rules and commanders both have what this section and the next list.
---@class game
---@field camp? Camp that the script commands; nil in rules
---@field map Map as it was loaded
---@field meta table the scenario's free-form `meta`, or an empty table
---@field conquest? boolean set it at the top of a rules script to keep the map's points, the tickets and their bleed
game = {}

---Seconds since the match began.
---@return number
function game.time() end

---From 0 at night to 1 by day.
---@return number
function game.daylight() end

---In conquest it is the tickets.
---@param camp Camp
---@return integer
function game.score(camp) end

---The other camp.
---@param camp Camp
---@return Camp
function game.enemy(camp) end

---A setting of the scenario, such as `"camps.red.soldiers"` or `"tank.hp"`.
---@param key string
---@return number|string|boolean
function game.rule(key) end

---Calls it once, after at least one tick.
---@param seconds number
---@param callback fun()
function game.after(seconds, callback) end

---Calls it again and again, first after `seconds`, until it returns false.
---@param seconds number
---@param callback fun(): boolean?
function game.every(seconds, callback) end

---Those in play, in the order that they were added.
---@return Objective[]
function game.objectives() end

---The living units that pass the filter, nearest first if it has `near`. A commander gets only the enemies that its camp sees now.
---@param filter? Filter
---@return Unit[]
function game.units(filter) end

---How many `game.units` would give, at a fraction of the cost.
---@param filter? Filter
---@return integer
function game.count(filter) end

---The unit as it is now, or nil if it is dead or unseen.
---@param unit Unit|integer
---@return Unit?
function game.unit(unit) end

---Rules must name the camp. A commander gets its own.
---@param camp? Camp
---@return Team[]
function game.teams(camp) end

---In a straight line.
---@param from Place
---@param to Place
---@return number
function game.distance(from, to) end

---The corners of the shortest way for a soldier, or for a unit of that type, and its length. Nil if there is none. It costs two instructions for each cell that it searches.
---@param from Place
---@param to Place
---@param type? string
---@return Place[]?
---@return number?
function game.path(from, to, type) end

---The place itself if a soldier can walk there from the first base, or else the nearest such. Every function that puts something somewhere does this by itself.
---@param place Place
---@return Place
function game.open_place(place) end

---Whether it is not a wall, water or a crate.
---@param place Place
---@return boolean
function game.is_open(place) end

---Whether no wall or tall crate is between them.
---@param from Place
---@param to Place
---@return boolean
function game.line_is_clear(from, to) end

---Where the match is set up, before its first tick.
function game.on_start() end

---A party that a commander's camp does not see has only `type`, `kind`, `camp` and `player`. There is no killer when the rules did it.
---@param victim Unit
---@param killer? Unit
function game.on_kill(victim, killer) end

---It has changed hands, or with no owner it has been lost and is not yet taken.
---@param objective Objective
---@param owner? Camp
function game.on_capture(objective, owner) end

---Its carrier has died or got into a vehicle, and it lies there.
---@param objective Objective
function game.on_drop(objective) end

-- ## What they are given

---Anything with an `x` and a `y`, such as a unit, a team or an objective.
---@class Place
---@field x number metres from the left edge
---@field y number metres from the top edge

---A live handle, which can be a table's key. Both camps know all of it.
---@class Objective: Place
---@field name string at most 31 bytes
---@field radius number in metres
---@field owner? Camp nil while it is neutral
---@field contested boolean both camps stand in it
---@field locked boolean standing in it does not capture it
---@field in_play boolean otherwise clients do not show it, and bots ignore it
---@field carrier? integer the id of the unit that it moves with
local objective = {}

---From 1, when it is wholly this camp's, to −1.
---@param camp Camp
---@return number
function objective:progress(camp) end

---What the camp wants done to it, what that is worth, and where to bring it.
---@param camp Camp
---@return Want
---@return number
---@return Objective?
function objective:want(camp) end

---A copy of a unit as it was at the call. Keep its `id`, and ask `game.unit` later.
---@class Unit: Place
---@field id integer for this life only
---@field type string its row in the scenario
---@field kind Kind the built-in type that it descends from
---@field camp Camp whose it is
---@field hp integer its health
---@field max_hp integer that of its type
---@field state string as in [a state line](soak.md#a-state-line)
---@field airborne boolean it is off the ground
---@field player? integer the number of the player in it
---@field team? integer its team's number; hidden from the enemy's commander, as the next two are
---@field vehicle? integer the id of the vehicle that it rides in
---@field driver? integer the id of a vehicle's driver

---Which units to list or count.
---@class Filter
---@field camp? Camp of this camp
---@field type? string of exactly this type
---@field kind? Kind of any type that descends from this one
---@field on_foot? boolean only soldiers who are in no vehicle
---@field near? Place around here
---@field within? number metres from `near`; by default its `radius`, if it has one

---A copy. Its place is the centre of its living soldiers, or its base.
---@class Team: Place
---@field number integer from 1
---@field name string such as `"A"`
---@field camp Camp whose it is
---@field alive integer how many of its soldiers are
---@field order "none"|"attack"|"defend"|"route" the one that it has
---@field objective? Objective that it attacks or defends
---@field order_age number in seconds

---The ground, and what the map or automatic placement put on it.
---@class Map
---@field name string without its folder
---@field width number in metres
---@field height number in metres
---@field bases table<Camp, Place[]> each camp's
---@field points table[] each with `name`, `x`, `y`, `radius` and `owner`. They become objectives only in conquest.
---@field objects table[] those of a Tiled map, [as clients get them](protocol.md#match-start). A commander gets none that place the enemy's units.

-- ## For rules

---A match can have 64 more than its map has points. To use more, move one.
---@param options NewObjective
---@return Objective
function game.add_objective(options) end

---When time runs out, the higher score wins.
---@param camp Camp
---@param score integer
function game.set_score(camp, score) end

---Ends the match, as a draw if there is no winner. Only the first call counts.
---@param winner? Camp
---@param reason? string
function game.finish(winner, reason) end

---Where the camp's soldiers return, and in `on_start` where they start. Nil is its bases again. One still goes to the base for each idle vehicle there.
---@param camp Camp
---@param place? Place
function game.set_spawn(camp, place) end

---While it is off, the camp's dead become reserves when they would have returned. They come back when it is on again.
---@param camp Camp
---@param respawns boolean
function game.set_respawns(camp, respawns) end

---Calls up a reserve, or returns nil if there is none. A camp never has more units than the scenario gives it.
---@param options NewUnit
---@return Unit?
function game.spawn(options) end

---Makes a unit a reserve, with no kill. It returns only through `game.spawn`: at once in `on_start`, and otherwise from 2 s later.
---@param unit Unit|integer
---@return boolean
function game.remove(unit) end

---Up to its full health. Like the others, it returns false if the unit is dead.
---@param unit Unit|integer
---@param health number
---@return boolean
function game.heal(unit, health) end

---The wound lands in the next tick. Someone inside a vehicle cannot be hurt.
---@param unit Unit|integer
---@param health number
---@return boolean
function game.hurt(unit, health) end

---Puts a soldier in a vehicle of its camp at once, as the driver if there is none.
---@param soldier Unit|integer
---@param vehicle Unit|integer
---@return boolean
function game.board(soldier, vehicle) end

---The people who play now.
---@return Player[]
function game.players() end

---No player can join it.
---@param camp Camp
function game.close_camp(camp) end

---What clients show as the aim of the match, for one camp or both. It has at most 127 bytes.
---@param text string
---@param camp? Camp
function game.set_goal(text, camp) end

---One more line that clients keep on show, such as the stage.
---@param text string
function game.set_status(text) end

---A line for the feed of everyone, a camp or a player. It returns false past the rate limit.
---@param text string
---@param to? Camp|Player|integer
---@return boolean
function game.say(text, to) end

---Likewise a [custom event](#events-and-chat-commands).
---@param name string
---@param data? any
---@param to? Camp|Player|integer
---@return boolean
function game.send(name, data, to) end

---Sets it down there.
---@param place Place
function objective:move(place) end

---It moves with the unit, which both camps then see. It returns false for one that is dead or inside a vehicle.
---@param unit Unit|integer
---@return boolean
function objective:attach(unit) end

---It stays where it is.
function objective:detach() end

---Makes it wholly that camp's, or neutral.
---@param owner? Camp
function objective:hand_over(owner) end

---Tells the camp's bots [what to do about it](#how-bots-understand-a-mode). `worth` is 1 unless given, and `"bring"` needs `to`.
---@param camp Camp
---@param want Want
---@param options? {worth: number?, to: Objective?}
function objective:set_want(camp, want, options) end

---Whether standing in it leaves it as it is.
---@param locked boolean
function objective:set_locked(locked) end

---Teams that were sent to one which leaves play lose their orders.
---@param in_play boolean
function objective:set_in_play(in_play) end

---Whether its owner's soldiers may return there.
---@param spawns boolean
function objective:set_spawns(spawns) end

---A soldier on foot is in an objective that its camp wants to `"fetch"`. Like `on_arrive`, it comes five times a second until that changes.
---@param objective Objective
---@param soldier Unit
function game.on_touch(objective, soldier) end

---A carrier is in the objective that its camp wants to `"bring"` it to.
---@param objective Objective
---@param carrier Unit
function game.on_arrive(objective, carrier) end

---It comes at the start of each match too, for those who are there.
---@param player Player
function game.on_join(player) end

---A change of camp is a leave and a join.
---@param player Player
function game.on_leave(player) end

---A client has sent a custom event. `data` can be anything, so check it.
---@param sender Player
---@param name string
---@param data any
function game.on_event(sender, name, data) end

---A line of chat such as `/give 3 tanks`, as `"give"` and `"3 tanks"`.
---@param sender Player
---@param command string
---@param rest string
function game.on_command(sender, command, rest) end

---Time has run out, and `game.finish` can still name the winner.
function game.on_time_limit() end

---The options of `game.add_objective`.
---@class NewObjective
---@field name string which clients show
---@field at Place where it starts
---@field radius? number from 1 to 100 m (10)
---@field owner? Camp otherwise it is neutral
---@field locked? boolean otherwise it is captured like a point of conquest
---@field spawns? boolean its owner's soldiers may return there
---@field red? Want red's want (`"nothing"`)
---@field blue? Want blue's

---The options of `game.spawn`.
---@class NewUnit
---@field camp Camp whose reserve
---@field type? string otherwise any soldier
---@field at? Place otherwise where it would have returned

---A copy. A remote commander who sends something has only the first three.
---@class Player
---@field name string as others see it
---@field role "player"|"commander" what it joined as
---@field camp Camp which it plays for
---@field number integer as in `Unit.player`
---@field kills integer in this match
---@field deaths integer likewise
---@field unit? integer the id of its soldier, while that lives

-- ## For commanders

---Takes effect in the next tick. An order that the team already has is not repeated, so give it as often as you like. A refusal is false and [a code](protocol.md#commanders).
---@param team Team|integer
---@param objective Objective
---@param reason? string
---@return boolean
---@return string?
function game.attack(team, objective, reason) end

---Likewise. With either, the team does there what its camp wants.
---@param team Team|integer
---@param objective Objective
---@param reason? string
---@return boolean
---@return string?
function game.defend(team, objective, reason) end

---Through at most 32 waypoints. With none, the team stays where it is.
---@param team Team|integer
---@param waypoints Place[]
---@param options? {loop: boolean?, reason: string?}
---@return boolean
---@return string?
function game.route(team, waypoints, options) end
