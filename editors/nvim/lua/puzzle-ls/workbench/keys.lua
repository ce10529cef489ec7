-- What each key does in each of the workbench's modes.

local improve = require('puzzle-ls.workbench.improve')
local overview = require('puzzle-ls.workbench.overview')
local paint = require('puzzle-ls.workbench.paint')
local play = require('puzzle-ls.workbench.play')
local search = require('puzzle-ls.workbench.search')

---@alias puzzle.Input { count: integer, cell?: puzzle.Cell }
---@alias puzzle.Action async fun(session: puzzle.Session, input: puzzle.Input)

local SPEEDS = { 2, 6, 15, 50, 250 }
local NEXT_MODE = {
  play = 'replay',
  replay = 'paint',
  paint = 'play',
  overview = 'play',
  compare = 'play',
  offers = 'paint',
}

--- An action that calls one of the session's methods.
---@param method string
---@param argument any
---@return puzzle.Action
local function call(method, argument)
  return function(session)
    session[method](session, argument)
  end
end

--- An action that calls a function with the session.
---@param action async fun(session: puzzle.Session, argument: any)
---@param argument any
---@return puzzle.Action
local function with(action, argument)
  return function(session)
    action(session, argument)
  end
end

--- An action that is told how far to go, which a count multiplies.
---@param action async fun(session: puzzle.Session, by: integer)
---@param by integer
---@return puzzle.Action
local function counted(action, by)
  return function(session, input)
    action(session, by * math.max(1, input.count))
  end
end

--- An action on the square under the mouse, if there is one.
---@param action async fun(session: puzzle.Session, cell: puzzle.Cell)
---@return puzzle.Action
local function at_mouse(action)
  return function(session, input)
    if input.cell then
      action(session, input.cell)
    end
  end
end

---@param target fun(step: integer, count: integer): integer
---@return puzzle.Action
local function seek(target)
  return function(session, input)
    session.playing = false
    session:seek(target(session:steps_shown(), input.count))
  end
end

---@param by integer
---@return puzzle.Action
local function change_speed(by)
  return function(session)
    session.speed = SPEEDS[vim.fn.index(SPEEDS, session.speed) + 1 + by] or session.speed
  end
end

---@async
---@param session puzzle.Session
---@param by integer
local function change_level(session, by)
  session:refresh(math.max(1, math.min(session.view.level + by, session.view.levelCount)))
end

---@async
---@param session puzzle.Session
---@param pages integer
local function turn_page(session, pages)
  local down, across = overview.grid()
  overview.choose(session, session.page.chosen + pages * down * across)
end

---@async
---@param session puzzle.Session
---@param level? integer
local function open_level(session, level)
  session:refresh(level or session.page.chosen)
  session:set_mode('play')
end

---@param command string
---@return puzzle.Action
local function in_text(command)
  return function(session)
    session.connection:in_buffer(command)
    session:refresh()
  end
end

--- The mouse paints with the last brush. On a tile board, a drag swaps two tiles.
---@param event 'press'|'drag'|'release'
---@return puzzle.Action
local function paint_by_mouse(event)
  return at_mouse(function(session, cell)
    session.pen = cell
    if session.view.kind == 'sliding' and event ~= 'drag' then
      session.shape = event == 'release' and session.shape or nil
      paint.swap(session)
    elseif session.view.kind == 'sokoban' and event ~= 'release' then
      paint.brush(session, session.brush)
    end
  end)
end

---@type table<puzzle.Mode, table<string, puzzle.Action>>
local KEYS = {
  play = {
    b = counted(play.pick_next, 1),
    B = counted(play.pick_next, -1),
    t = counted(play.next_goal, 1),
    T = counted(play.next_goal, -1),
    ['<CR>'] = play.drop,
    u = with(play.go, 'undo'),
    ['<BS>'] = with(play.go, 'undo_step'),
    ['<C-r>'] = with(play.go, 'redo'),
    r = function(session)
      play.start_from(session, session:is_reverse() and '[' or '')
    end,
    R = function(session)
      play.start_from(session, session:is_reverse() and '' or '[')
    end,
    n = play.resume_next,
    ['?'] = call('request_help', 'hint'),
    s = call('request_help', 'solution'),
    w = call('save'),
    ['<LeftMouse>'] = at_mouse(play.press),
    ['<LeftDrag>'] = at_mouse(function(session, cell)
      session.pen = cell
    end),
    ['<LeftRelease>'] = at_mouse(play.release),
  },
  replay = {
    ['<Space>'] = function(session)
      if session:steps_shown() == session:steps_in_replay() then
        session:seek(0)
      end
      session.playing = session.solution ~= nil and not session.playing
    end,
    r = seek(function()
      return 0
    end),
    G = seek(function(_, count)
      return count > 0 and count or vim.v.maxcol
    end),
    ['+'] = change_speed(1),
    ['-'] = change_speed(-1),
    n = call('next_solution'),
    p = call('take_over'),
    s = call('request_help', 'solution'),
    w = call('save'),
  },
  paint = {
    ['#'] = with(paint.brush, 'wall'),
    ['$'] = with(paint.brush, 'box'),
    ['.'] = with(paint.brush, 'goal'),
    ['@'] = with(paint.brush, 'player'),
    ['-'] = with(paint.brush, 'floor'),
    ['<Space>'] = with(paint.brush, 'floor'),
    v = with(paint.begin, 'block'),
    r = with(paint.begin, 'rectangle'),
    ['/'] = with(paint.begin, 'line'),
    f = with(paint.begin, 'fill'),
    y = with(paint.use, 'copy'),
    d = with(paint.use, 'cut'),
    p = with(paint.use, 'paste'),
    s = paint.swap,
    O = with(paint.use, 'insertRow'),
    D = with(paint.use, 'deleteRow'),
    I = with(paint.use, 'insertColumn'),
    X = with(paint.use, 'deleteColumn'),
    W = with(paint.use, 'wallRound'),
    ['?'] = improve.toggle_walls,
    w = function(session)
      session.connection:in_buffer('silent write')
      session.notice = { tone = 'plain', text = 'the file is saved' }
    end,
    u = in_text('silent undo'),
    ['<C-r>'] = in_text('silent redo'),
    ['<LeftMouse>'] = paint_by_mouse('press'),
    ['<LeftDrag>'] = paint_by_mouse('drag'),
    ['<LeftRelease>'] = paint_by_mouse('release'),
  },
  compare = {},
  offers = { ['<CR>'] = improve.accept },
  overview = {
    ['<CR>'] = with(open_level),
    ['<C-f>'] = counted(turn_page, 1),
    ['<C-b>'] = counted(turn_page, -1),
    G = function(session, input)
      overview.choose(session, input.count > 0 and input.count or session.view.levelCount)
    end,
    -- The level opens on release, which would otherwise fall on its board.
    ['<LeftRelease>'] = at_mouse(function(session, cell)
      local level = session.page.levels[cell[1] * select(2, overview.grid()) + cell[2] + 1]
      open_level(session, level and level.level)
    end),
  },
}

for step, direction in pairs({
  l = { keys = { 'h', '<Left>' }, down = 0, across = -1 },
  d = { keys = { 'j', '<Down>' }, down = 1, across = 0 },
  u = { keys = { 'k', '<Up>' }, down = -1, across = 0 },
  r = { keys = { 'l', '<Right>' }, down = 0, across = 1 },
}) do
  local down, across = direction.down, direction.across
  ---@param pull? boolean
  ---@return puzzle.Action
  local function steps(pull)
    return counted(function(session, count)
      if session.held then
        return session:move_pen(down * count, across * count)
      end
      for _ = 1, count do
        play.move(session, { step = step, pull = pull })
      end
    end, 1)
  end
  KEYS.play[direction.keys[1]:upper()] = steps(true)
  KEYS.play[direction.keys[2]:gsub('<', '<S-')] = steps(true)
  for _, key in ipairs(direction.keys) do
    KEYS.play[key] = steps()
    -- Right and down go forward in a replay, and left and up go back.
    KEYS.replay[key] = seek(function(shown, count)
      return shown + (down + across) * math.max(1, count)
    end)
    KEYS.paint[key] = counted(function(session, count)
      session.notice = nil
      session:move_pen(down * count, across * count)
      paint.preview(session)
    end, 1)
    KEYS.offers[key] = counted(function(session, count)
      improve.choose(session, session.chosen + (down + across) * count)
    end, 1)
    KEYS.overview[key] = counted(function(session, count)
      local row = select(2, overview.grid())
      overview.choose(session, session.page.chosen + (down * row + across) * count)
    end, 1)
  end
end

for key, aim in pairs({ ['>'] = 'harder', ['<lt>'] = 'easier', F = 'fill' }) do
  KEYS.paint[key], KEYS.offers[key] = improve.asking(aim), improve.asking(aim)
end

for mode, keys in pairs(KEYS) do
  keys['['] = counted(mode == 'overview' and turn_page or change_level, -1)
  keys[']'] = counted(mode == 'overview' and turn_page or change_level, 1)
  keys.o = call('set_mode', mode == 'overview' and 'play' or 'overview')
  keys.c = call('set_mode', mode == 'compare' and 'play' or 'compare')
  keys.N = paint.new_level
  if mode ~= 'overview' then
    keys.S, keys['*'] = search.toggle, search.show_best
  end
  keys['<Tab>'] = call('set_mode', NEXT_MODE[mode])
end

return KEYS
