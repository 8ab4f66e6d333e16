-- lua calls.lua MODE does what calls_check.py describes. LOVE runs it as main.lua.
local pathscope = require("pathscope_recorder")
local love = rawget(_G, "love")
local PATH = {{1, 1}, {2, 1}, {3, 1}}
local now = 0

local function play()
  local file = love and love.filesystem.newFile("game.jsonl", "w") or io.stdout
  local recorder = pathscope.new(file)
  recorder:set_map({"...", "..."}, {cell_size = 10, offset = {0, 0}})
  local unit = {x = 5, y = 5}
  local find = recorder:wrap(function(start, goal) return {start, {15, 5}, goal} end)
  for frame = 0, 106 do
    if frame >= 100 then unit.x = unit.x + 1 end
    recorder:position(7, unit)
    if frame == 1 then
      recorder.agent = 7
      table.remove(find(unit, {x = 25, y = 5}))
    end
    if frame == 103 then recorder:edit({1, 1}, 0) end
    if frame >= 105 then recorder:idle(7) end
  end
  if love then io.write((love.filesystem.read("game.jsonl"))) end
end

local function queue()
  local recorder, cells, waiting = pathscope.new(io.stdout), {}, {}
  recorder:set_map({"........_"}, {tiles = {_ = 1}})
  for x = 1, 9 do cells[x] = {x, 1} end
  local ask = recorder:wrap(function(_, _, done) waiting[#waiting + 1] = done end, {callback = true})
  coroutine.wrap(recorder:wrap(function() coroutine.yield() end))(cells[1], cells[9])
  for frame = 0, 293 do
    recorder.frame = frame
    for _, agent in ipairs(({[0] = {1, 2}, [291] = {false}})[frame] or {}) do
      recorder.agent = agent or nil
      ask(cells[1], cells[9], type)
    end
    if frame == 290 or frame == 292 then recorder:edit(cells[5], frame == 292) end
    if frame == 200 or frame == 293 then table.remove(waiting)(cells) end
    recorder:position(1, 1.5, 1.5)
    recorder:position(2, 1.5 + math.min(8, math.max(0, frame - 200) / 10), 1.5)
  end
  recorder:set_map({"........."})
  ask(cells[1], cells[9], type)
  recorder:set_map({"........."})
  table.remove(waiting)(cells)
  local store = recorder:wrap(function() return nil end)
  for _ = 1, 2 do store(cells[1], cells[9]) end
end

--- Returns a recorder, and a function that counts a text in its trace.
local function recording(tile_size)
  local lines = {}
  local file = {write = function(_, line) lines[#lines + 1] = line return true end, flush = function() return true end}
  local recorder = pathscope.new(file, {tile_size = tile_size, clock = function() return now end})
  recorder:set_map({{1, true, false}})
  return recorder, function(text) return select(2, table.concat(lines):gsub(text:gsub("%p", "%%%0"), "")) end
end

local function check_arguments()
  local recorder, count = recording()
  local find = recorder:wrap(function() return PATH, nil, 3 end)
  assert(select("#", find(1, 1, 3, 1)) == 3 and find({"..."}, {1, 1}, {x = 3, y = 1}, 99) == PATH and find({1, 1}, 3, 1) == PATH)
  assert(count('"start":[1,1],"goal":[3,1]') == 3 and count('"path":[[1,1],[2,1],[3,1]]') == 3)
  assert(count('"offset":[1,1],"map":[[1,1,0]]') == 1)
  local unit = {id = 'o"rc', go = recorder:wrap(function(_, goal) return true, {goal} end, {
    query = function(_, goal) return {1, 1}, goal end, agent = function(self) return self.id end,
    path = function(_, cells) return cells end})}
  unit:go({2, 1})
  assert(count('"agent":"o\\u0022rc"') == 1 and count('"path":[[2,1]]') == 1)
end

local function check_mishaps()
  local recorder, count = recording()
  local problem = {}
  assert(select(2, pcall(recorder:wrap(function() error(problem) end), 1, 1, 3, 1)) == problem)
  for _ = 1, 2 do
    assert(recorder:wrap(function() return "left" end)(1, 1, 3, 1) == "left")
    assert(recorder:wrap(function() return PATH end)(9, 1, 1, 3, 1) == PATH)
    recorder:wrap(function() end)(1, 1, 3, 1)
    recorder:position(1, 0 / 0, 1)
  end
  local recursive
  recursive = recorder:wrap(function(x, ...) return x < 3 and recursive(x + 1, ...) or PATH end)
  recursive(1, 1, 3, 1)
  assert(count('"threw"') == 1 and count('"canceled"') == 4 and count('"start"') == 6 and recorder.warning_count == 4)
  recorder.file.write = function() return nil, "The disk is full." end
  assert(recursive(1, 1, 3, 1) == PATH and recorder.warning_count == 5)
end

local function check_nothing()
  local recorder, count = recording()
  local results = {nil, {}, nil, PATH, nil}
  local find = recorder:wrap(function(_, _, index) return results[index] end)
  for index = 1, 5 do find({1, 1}, {3, 1}, index) end
  assert(count('"canceled"') == 2 and count('"path"') == 5)
end

local function check_maps()
  local recorder, count = recording()
  recorder:set_map({[0] = {[0] = 2, 0}, {[0] = 3, true}}, {cell_size = 8})
  recorder:edit({1, 0}, true)
  recorder:position(1, 0, 0)
  assert(count('"offset":[0,0],"world_origin":[0,0],"map":[[2,0],[3,1]],"edits":[[1,0,1]]') == 1)
end

local function check_positions()
  local recorder, count = recording(16)
  for frame = 0, 11 do
    recorder.frame = 1000 + frame
    recorder:position(1, frame < 10 and 8 or 24, 8)
  end
  assert(count('"at"') == 3 and count('1009,"agent":1,"at":[1.5,1.5]') == 1 and count('1010,"agent":1,"at":[2.5,1.5]') == 1)
  for agent = 1, 5000 do
    recorder.frame = agent
    recorder:position(agent, 0, 0)
  end
  assert(recorder.track_count <= 1024)
  recorder:set_map({"."}, {cell_size = 32})
  recorder:position(1, 0, 0)
  assert(count('"world_origin":[-32,-32]') == 1)
end

local function check_waiting()
  local recorder, count = recording()
  local waiting, answer
  recorder:wrap(function(_, _, done) waiting, now = done, now + 1 end, {callback = true})({1, 1}, {3, 1}, function(path) answer = path end)
  now = now + 100
  waiting(PATH)
  assert(answer == PATH and count('"seconds":1,') == 1)
  local find = recorder:wrap(function() return coroutine.yield("later") end)
  local first, second = coroutine.wrap(find), coroutine.wrap(find)
  assert(first(1, 1, 3, 1) == "later" and second(1, 1, 3, 1) == "later" and first(PATH) == PATH and second(PATH) == PATH)
  assert(count('"path":[[') == 3 and count('"seconds"') == 1)
end

local modes = {play = play, queue = queue}

function modes.asserts()
  for _, check in ipairs({check_arguments, check_mishaps, check_nothing, check_maps, check_positions, check_waiting}) do check() end
end

function modes.check()
  pathscope.answer_check(function(map, start, goal, search)
    if map[start.y]:sub(start.x, start.x) == "#" then return nil, io.write("thinking...") end
    search.open(start, nil, 0, 1)
    search.expand(start)
    return {start, goal}
  end)
end

modes[arg[#arg]]()
os.exit(0)
