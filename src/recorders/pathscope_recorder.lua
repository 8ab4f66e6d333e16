--[[
Records your game's pathfinding as a trace for pathscope, in Lua 5.1 to 5.4, LuaJIT or LOVE.

    local recorder = require("pathscope_recorder").new(io.open("game.jsonl", "w"), {tile_size = 32})
    recorder:set_map(rows)                      -- text, or numbers with 0 for a wall
    find_path = recorder:wrap(find_path)        -- it takes cells; if pixels, give the map {cell_size = 32} and no tile_size

    recorder.agent = unit.id                    -- before a unit asks for a path
    recorder:position(unit.id, unit)            -- in each frame, in pixels
    recorder:idle(unit.id)                      -- when it stops on purpose
    recorder:edit({column, row}, 0)             -- when a cell changes

Cells count from 1, as the rows do. For `pathscope check`, see answer_check.
]]

---@alias pathscope.Point number[]|{x: number, y: number}
---@alias pathscope.Agent string|number

---@class pathscope.Settings
---@field tile_size? number|number[] For a game that searches in cells: the size of one in the units of position().
---@field clock? fun(): number Seconds. It is love.timer.getTime or os.clock if left out.

---@class pathscope.WrapOptions For what the arguments and the result do not say by themselves.
---@field query? fun(...): pathscope.Point, pathscope.Point Gives the start and the goal, from the arguments.
---@field agent? fun(...): pathscope.Agent? Gives who asks, from the arguments.
---@field path? fun(...): pathscope.Point[]? Gives the places, from the results or from the callback's arguments.
---@field callback? boolean The last function among the arguments is called with the result.
---@field name? string

-- The position of an agent that stands is written this many frames apart.
local STANDING_FRAMES = 60
-- An agent that has waited this long for a path is idle. Past that many agents, most are gone.
local WAITING_FRAMES, MOST_WAITING_AGENTS = 60, 10000

local unpack = rawget(table, "unpack") or rawget(_G, "unpack")

local function pack(...)
  return {n = select("#", ...), ...}
end

local MAIN = {}

local function current_thread()
  local thread, is_main = coroutine.running()
  return not is_main and thread or MAIN
end

--- Plain Lua 5.1 cannot yield across pcall, so there an error in a coroutine leaves its search out of the trace.
local pcall_that_may_yield = pcall
if _VERSION == "Lua 5.1" and not rawget(_G, "jit") then
  pcall_that_may_yield = function(action, ...) return true, action(...) end
end

local function is_finite(value)
  return type(value) == "number" and value - value == 0
end

local function quote(text)
  return '"' .. text:gsub('[%c"\\]', function(char) return ("\\u%04x"):format(char:byte()) end) .. '"'
end

--- Encodes numbers, text, booleans, arrays and tables of names. JSON has no infinity or NaN, so they are written as text.
local function encode(value)
  if type(value) == "string" then return quote(value) end
  if type(value) == "number" then
    if is_finite(value) then return (("%.14g"):format(value):gsub(",", ".")) end
    return value ~= value and '"NaN"' or value > 0 and '"Infinity"' or '"-Infinity"'
  end
  if type(value) ~= "table" then return value == nil and "null" or tostring(value) end
  local items = {}
  if #value == 0 and next(value) ~= nil then
    for name, item in pairs(value) do items[#items + 1] = quote(tostring(name)) .. ":" .. encode(item) end
    table.sort(items)
    return "{" .. table.concat(items, ",") .. "}"
  end
  for index, item in ipairs(value) do items[index] = encode(item) end
  return "[" .. table.concat(items, ",") .. "]"
end

--- One more key of an object, or nothing for nil.
local function key(name, value)
  return value == nil and "" or ',"' .. name .. '":' .. encode(value)
end

local function coordinates(value)
  if value.x ~= nil then return value.x, value.y end
  if #value == 2 then return value[1], value[2] end
end

--- Copies a point of the game's, if the value is one. Indexing a stranger's object may raise an error.
local function point_of(value)
  local kind = type(value)
  if kind ~= "table" and kind ~= "userdata" and kind ~= "cdata" then return nil end
  local is_read, x, y = pcall(coordinates, value)
  return is_read and is_finite(x) and is_finite(y) and {x, y} or nil
end

--- Copies a path. It is nil if there is none, and an error if it cannot be read.
local function path_of(places)
  if not places then return nil end
  local message = "A path is a list of {x, y} or {x = x, y = y}, or nil. Give wrap a function `path` that returns one."
  if type(places) ~= "table" or (#places == 0 and next(places) ~= nil) then error(message, 0) end
  local path = {}
  for index, place in ipairs(places) do path[index] = point_of(place) or error(message, 0) end
  return path
end

--- The start and the goal: the two points among the arguments, where two numbers may stand for a point.
local function query_among(...)
  local points, ends, numbers, x = {}, {}, 0, nil
  for index = 1, select("#", ...) do
    local value = select(index, ...)
    local point = point_of(value)
    if point then
      points[#points + 1], ends[#ends + 1] = point, point
    elseif type(value) == "number" then
      numbers = numbers + 1
      if numbers % 2 == 0 then ends[#ends + 1] = {x, value} end
      x = value
    end
  end
  if #points == 2 then return points[1], points[2] end
  if 2 * #points + numbers == 4 then return ends[1], ends[2] end
  error("It cannot tell which arguments are the start and the goal. Give wrap a function `query` that returns them.", 0)
end

local function checked_agent(agent)
  if type(agent) == "string" or is_finite(agent) then return agent end
  error("An agent is a number or text, such as unit.id.", 0)
end

local function distance(a, b)
  return math.sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2)
end

local function cost_of(value)
  return value == true and 1 or value or 0
end

local function pair(value)
  return type(value) == "table" and value or {value, value}
end

---@class pathscope.Recorder
---@field frame? integer The game's frame number. Until you set it, a new one is counted whenever an agent is reported again.
---@field agent? pathscope.Agent Who asks for the next search. That search clears it.
local Recorder = {}
Recorder.__index = Recorder

--- Tells the user of an error in recording, once, in place of raising it in the game.
local function complain(self, problem)
  local message = "pathscope left something out of the trace. " .. tostring(problem)
  if self.warnings[message] or self.warning_count >= 20 then return end
  self.warnings[message], self.warning_count = true, self.warning_count + 1
  io.stderr:write(message, "\n")
end

local function attempt(self, action, ...)
  local is_done, result = pcall(action, self, ...)
  if is_done then return result end
  complain(self, result)
end

local function write(self, line)
  if not self.file then return end
  local is_called, is_written, problem = pcall(self.file.write, self.file, line .. "\n")
  if is_called and is_written then is_called, is_written, problem = pcall(self.file.flush, self.file) end
  if is_called and is_written then return end
  self.file = nil
  complain(self, "Writing failed, so the recording has ended: " .. tostring(problem or is_written))
end

local function current_frame(self)
  return self.frame or self.counted_frame
end

local function take_edits(self)
  local edits = self.unwritten_edits
  self.unwritten_edits = {}
  return key("edits", edits[1] and edits)
end

local function write_header(self, frame, query_keys)
  write(self, '{"pathscope_trace":3' .. key("new_run", not self.has_header or nil) .. key("frame", frame) ..
    query_keys .. self.rules .. (self.unwritten_map or "") .. take_edits(self) .. "}")
  self.has_header, self.unwritten_map = true, nil
end

--- Writes a new map and the edits at once, for the positions that follow.
local function write_world(self)
  if self.unwritten_map then write_header(self, current_frame(self), "") end
  if self.unwritten_edits[1] then write(self, "{" .. (key("frame", current_frame(self)) .. take_edits(self)):sub(2) .. "}") end
end

local function write_report(self, frame, agent, keys)
  write(self, '{"frame":' .. encode(frame) .. key("agent", agent) .. keys .. "}")
end

--- An agent's last report, and the last one that was written. Those of agents that are gone make room.
local function track_of(self, agent, frame)
  local tracks = self.tracks
  if tracks[checked_agent(agent)] then return tracks[agent] end
  if self.track_count >= self.most_tracks then
    for old, track in pairs(tracks) do
      if math.abs(frame - track.frame) > STANDING_FRAMES then tracks[old], self.track_count = nil, self.track_count - 1 end
    end
    self.most_tracks = math.max(1024, 2 * self.track_count)
  end
  tracks[agent], self.track_count = {frame = frame}, self.track_count + 1
  return tracks[agent]
end

--- Writes a position that is new, a step from the last one written, or much later than it.
local function write_if_due(self, agent, track, frame, point)
  local written = track.written_point
  local has_moved = not written or distance(point, written) >= self.step
  if not has_moved and math.abs(frame - track.written_frame) < STANDING_FRAMES then return end
  -- It stood, if it kept under a tenth of a step a frame. Without that line, it would seem to have crept here.
  if has_moved and written and frame > track.frame and frame - track.frame < STANDING_FRAMES and
      distance(track.point, written) < 0.1 * self.step * (track.frame - track.written_frame) then
    write_report(self, track.frame, agent, key("at", track.point))
  end
  write_report(self, frame, agent, key("at", point))
  track.written_frame, track.written_point = frame, point
end

local function rest(self, agent)
  local frame = current_frame(self) or 0
  local track = track_of(self, agent, frame)
  if track.is_idle or not self.has_header then return end
  write_report(self, frame, agent, key("idle", true))
  track.is_idle = true
end

local function start_waiting(self, agent)
  if self.waiting_since[agent] then return end
  if self.waiting_count >= MOST_WAITING_AGENTS then self.waiting_since, self.waiting_count = {}, 0 end
  self.waiting_since[agent], self.waiting_count = current_frame(self) or 0, self.waiting_count + 1
end

local function stop_waiting(self, agent)
  if self.waiting_since[agent] then self.waiting_since[agent], self.waiting_count = nil, self.waiting_count - 1 end
end

local function move(self, agent, value)
  local point = point_of(value) or error("A position is {x, y}, {x = x, y = y} or two finite numbers.", 0)
  if self.tile_size then
    for axis = 1, 2 do point[axis] = point[axis] / self.tile_size[axis] + self.offset[axis] end
  end
  self.counted_frame, self.quiet_since = self.counted_frame or 0, math.huge
  local track = track_of(self, agent, current_frame(self))
  if not self.frame and track.point and track.frame == self.counted_frame then self.counted_frame = self.counted_frame + 1 end
  local frame = current_frame(self)
  write_world(self)
  if self.has_header then write_if_due(self, agent, track, frame, point) end
  track.frame, track.point = frame, point
  if frame - (self.waiting_since[agent] or frame) >= WAITING_FRAMES then
    stop_waiting(self, agent)
    rest(self, agent)
  end
end

--- A call that may wait is written only when it ends, since a request that the game drops is no hang.
local function begin_call(self, options, may_wait, ...)
  local agent = self.agent
  self.agent = nil
  local start, goal = (options.query or query_among)(...)
  start, goal = point_of(start), point_of(goal)
  if not start or not goal then error("A start or a goal is {x, y} or {x = x, y = y}.", 0) end
  agent = options.agent and options.agent(...) or agent
  if agent ~= nil and self.tracks[checked_agent(agent)] then self.tracks[agent].is_idle = false end
  -- While no agent is reported, a pause between searches is the only sign of a new frame.
  if self.counted_frame and self.clock() - self.quiet_since > 0.005 then self.counted_frame = self.counted_frame + 1 end
  self.last_id, self.quiet_since = self.last_id + 1, math.huge
  if agent ~= nil then start_waiting(self, agent) end
  local call = {id = self.last_id, frame = current_frame(self), agent = agent, map_version = self.map_version}
  local keys = key("name", options.name) .. key("agent", agent) .. key("start", start) .. key("goal", goal) .. key("search", call.id)
  if may_wait then
    call.unwritten_keys = keys
    write_world(self)
  else
    write_header(self, call.frame, keys)
  end
  return call
end

local function end_call(self, call, path, status)
  if call.has_ended then return end
  call.has_ended = true
  stop_waiting(self, call.agent)
  if call.unwritten_keys then
    write_world(self)
    write_header(self, call.frame, call.unwritten_keys)
  end
  write(self, '{"path":' .. encode(path) .. key("status", status) .. key("seconds", call.seconds) .. key("search", call.id) .. "}")
  self.quiet_since = self.clock()
end

--- The whole map is written after each call, so prefer edit for a few cells. The audit works out the rules left out.
---@param rows (string|(number|boolean)[])[] Text, or numbers with 0 for a wall. The top row comes first, at index 1 or 0.
---@param rules? table<string, any> The keys of a trace's header. In `edges`, a cost of math.huge blocks the step.
function Recorder:set_map(rows, rules)
  local all = {cell_size = self.has_units and 1 or nil, world_origin = self.has_units and {0, 0} or nil}
  for name, value in pairs(rules or {}) do all[name] = value end
  local is_in_units = rules and (rules.cell_size or rules.world_origin)
  self.has_units = self.has_units or is_in_units
  local top = rows[0] and 0 or 1
  local left = type(rows[top]) == "table" and rows[top][0] ~= nil and 0 or 1
  all.offset = all.offset or {type(rows[top]) == "table" and left or top, top}
  -- Units hold in the file until they are replaced. The first cell begins at the point 0, 0.
  if is_in_units and not rules.world_origin and not rules.offset then
    all.world_origin = {0 - all.offset[1] * pair(all.cell_size)[1], 0 - all.offset[2] * pair(all.cell_size)[2]}
  end
  local copy, keys = {}, {}
  for y = top, #rows do
    local row = rows[y]
    if type(row) == "table" then
      row = {}
      for x = left, #rows[y] do row[#row + 1] = cost_of(rows[y][x]) end
    end
    copy[#copy + 1] = row
  end
  local map = key("map", copy) .. key("edges", all.edges)
  if map ~= self.map or next(self.edited_costs) then self.map_version = self.map_version + 1 end
  self.map, self.unwritten_map = map, map .. key("edges", not all.edges and self.has_header and {} or nil)
  all.edges = nil
  for name, value in pairs(all) do keys[#keys + 1] = key(name, value) end
  table.sort(keys)
  self.rules, self.offset, self.step = table.concat(keys), all.offset, 0.2 * math.min(unpack(pair(all.cell_size or 1)))
  self.unwritten_edits, self.edited_costs = {}, {}
end

--- Changes one cell from now on. It is a column and a row, even with a cell_size.
---@param cell pathscope.Point
---@param cost number|boolean 0 or false is a wall.
function Recorder:edit(cell, cost)
  if not self.map then error("Call set_map before edit.", 2) end
  cell = point_of(cell) or error("A cell is {x, y} or {x = x, y = y}.", 2)
  cost = cost_of(cost)
  local name = encode(cell)
  if self.edited_costs[name] == cost then return end
  self.edited_costs[name], self.map_version = cost, self.map_version + 1
  self.unwritten_edits[#self.unwritten_edits + 1] = {cell[1], cell[2], is_finite(cost) and cost or 0}
  if self.counted_frame then write_world(self) end
end

--- Returns a function that does just what yours does, and records its query, its path and its time. The start and the
--- goal are the two points among the arguments, or the four numbers. The result is a list of points, or nil. Time spent
--- waiting for a callback is not counted, and a search that may have yielded has no time.
---@generic F: function
---@param find F
---@param options? pathscope.WrapOptions
---@return F
function Recorder:wrap(find, options)
  options = options or {}
  -- The call that is running on each coroutine.
  local running, has_given_path = setmetatable({}, {__mode = "k"}), false

  local function read_path(call, ...)
    -- Nothing tells which of the two maps the search saw.
    if call.map_version ~= self.map_version then error("A search is not judged if the map changes before it answers.", 0) end
    if options.path then return path_of((options.path(...))) end
    if (...) == nil and not has_given_path then
      error("nil is not judged until the wrapped function has given a path. If it stores its path, wrap one that returns it. " ..
        "If it calls back, give wrap `callback = true`.", 0)
    end
    local path = path_of((...))
    has_given_path = has_given_path or path and #path > 0
    return path
  end

  local function stop_clock(call)
    if running[call.thread] ~= call then return end
    running[call.thread] = nil
    -- Nothing tells of a yield, so a coroutine is timed only if the game's frame is known to be the same.
    local is_unbroken = call.thread == MAIN or (call.frame and call.frame == current_frame(self) and call.id == self.last_id)
    call.seconds = is_unbroken and self.clock() - call.began or nil
  end

  local function finish(call, ...)
    stop_clock(call)
    if call.has_ended then return end
    local is_read, path = pcall(read_path, call, ...)
    if is_read then return end_call(self, call, path) end
    complain(self, path)
    end_call(self, call, nil, "canceled")
  end

  local function observe_callback(call, args)
    for index = args.n, 1, -1 do
      local deliver = args[index]
      if type(deliver) == "function" then
        args[index] = function(...)
          finish(call, ...)
          return deliver(...)
        end
        return
      end
    end
    complain(self, "The wrapped function was given no callback.")
    end_call(self, call, nil, "canceled")
  end

  return function(...)
    -- The calls that a recursive search makes of itself are a part of the outer one.
    local thread = current_thread()
    local call = not running[thread] and attempt(self, begin_call, options, options.callback or thread ~= MAIN, ...)
    if not call then return find(...) end
    local args = pack(...)
    if options.callback then observe_callback(call, args) end
    running[thread], call.thread, call.began = call, thread, self.clock()
    local results = pack((thread == MAIN and pcall or pcall_that_may_yield)(find, unpack(args, 1, args.n)))
    stop_clock(call)
    if not results[1] then
      -- Many games raise an error to say that there is no path.
      end_call(self, call, nil, "threw")
      error(results[2], 0)
    end
    if not options.callback then finish(call, unpack(results, 2, results.n)) end
    return unpack(results, 2, results.n)
  end
end

--- Says where an agent is. Call it for each agent in each frame: little is written of one that stands.
---@param agent pathscope.Agent
---@param point pathscope.Point|number A point, or its x.
---@param y? number
function Recorder:position(agent, point, y)
  attempt(self, move, agent, type(point) == "number" and {point, y} or point)
end

--- Says that an agent has stopped following its path on purpose, until its next search.
---@param agent pathscope.Agent
function Recorder:idle(agent)
  attempt(self, rest, agent)
end

local pathscope = {}

---@param file {write: function, flush: function} From io.open, or love.filesystem.newFile(name, "w").
---@param settings? pathscope.Settings
---@return pathscope.Recorder
function pathscope.new(file, settings)
  settings = type(settings) == "table" and settings or {}
  local love = rawget(_G, "love")
  local self = setmetatable({
    file = file, clock = settings.clock or love and love.timer and love.timer.getTime or os.clock,
    tile_size = settings.tile_size and pair(settings.tile_size),
    rules = "", offset = {1, 1}, step = 0.2, unwritten_edits = {}, last_id = 0, quiet_since = math.huge,
    edited_costs = {}, map_version = 0, waiting_since = {}, waiting_count = 0,
    tracks = {}, track_count = 0, most_tracks = 1024, warnings = {}, warning_count = 0,
  }, Recorder)
  if not file then complain(self, "The file could not be opened, so nothing is recorded.") end
  return self
end

--- Answers the queries of `pathscope check`. Cells count from 1 here, and from 0 in what pathscope prints. The function
--- returns the cells from the start to the goal, or nil. It may also call search.open(cell, parent, g, h) and
--- search.expand(cell), from which more bugs can be named.
---@param find fun(map: string[], start: pathscope.Point, goal: pathscope.Point, search: table): pathscope.Point[]?
function pathscope.answer_check(find)
  local function from_zero(cell)
    local point = point_of(cell)
    return point and {point[1] - 1, point[2] - 1}
  end
  local function cell_in(header, name)
    local x, y = header:match('"' .. name .. '"%s*:%s*%[%s*(%d+)%s*,%s*(%d+)')
    x, y = tonumber(x) + 1, tonumber(y) + 1
    return {x, y, x = x, y = y}
  end
  local search = {}
  function search.open(cell, parent, g, h)
    io.stdout:write('{"open":', encode(from_zero(cell)), ',"parent":', encode(from_zero(parent)), key("g", g), key("h", h or 0), "}\n")
  end
  function search.expand(cell)
    io.stdout:write('{"expand":', encode(from_zero(cell)), "}\n")
  end
  for header in io.stdin:lines() do
    if header:find("%S") then
      local map = {}
      for row in header:match('"map"%s*:%s*(%b[])'):gmatch('"(.-)"') do map[#map + 1] = row end
      local path = path_of((find(map, cell_in(header, "start"), cell_in(header, "goal"), search)))
      for index, cell in ipairs(path or {}) do path[index] = from_zero(cell) end
      -- The function's own output may have left a line open.
      io.stdout:write('\n{"path":', encode(path), "}\n")
      io.stdout:flush()
    end
  end
end

return pathscope
