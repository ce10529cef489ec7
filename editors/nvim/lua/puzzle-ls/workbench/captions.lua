-- The words around the board: its status above; the score, a notice and the keys below.

local search = require('puzzle-ls.workbench.search')

local M = {}

local TONES = { good = 'DiagnosticOk', bad = 'DiagnosticError' }
M.STATUSES =
  { solved = 'DiagnosticOk', unsolvable = 'DiagnosticError', invalid = 'DiagnosticError' }
local BAR_WIDTH = 30

---@type table<string, string> Keys and what each does, parted by two spaces.
local LEGENDS = {
  play = 'hjkl move  b take a box  u undo  ^R redo  r restart  ? hint  s solve  w save  '
    .. 'n saved game  R reverse',
  reverse = 'hjkl move  HJKL pull  b take a box  u undo  ^R redo  r restart  w save  '
    .. 'n saved game  R forward',
  held = 'hjkl choose a square  t next goal  Enter go there  b/B other box  Esc let go',
  slide = 'hjkl slide  u undo  ^R redo  r restart  ? hint  s solve  w save  n saved game',
  replay = 'Space play/pause  h/l step  r start  G end  +/- speed  n other solution  '
    .. 'p take over  w save',
  paint = '# wall  $ box  . goal  @ player  - floor  v select  r rectangle  / line  f fill  '
    .. 'p paste  O/D row  I/X column  W wall round  u undo  w save  '
    .. '> harder  < easier  F fill the room  ? wall effects',
  shape = 'hjkl reach  #$.@- paint it  y copy  d cut  s swap the ends  '
    .. '>/< change the rest  Esc cancel',
  offers = 'h/l choose  Enter apply  > harder  < easier  Esc back',
  swap = 'hjkl move  s mark a tile, then swap it  u undo  w save',
  compare = 'c back to the game',
  overview = 'hjkl choose  Enter open  [/] page  N new  q close',
}
local COMMON = 'Tab mode  [/] level  o all  N new  q close'

---@param session puzzle.Session
---@return string
local function legend_of(session)
  if session.view.kind == 'sliding' and (session.mode == 'play' or session.mode == 'paint') then
    return LEGENDS[session.mode == 'play' and 'slide' or 'swap']
  end
  local reverse = session.mode == 'play' and session:is_reverse() and 'reverse'
  return LEGENDS[session.held and 'held' or session.shape and 'shape' or reverse or session.mode]
end

---@param legend string
---@param width integer
---@return puzzle.Chunk[][]
local function legend_lines(legend, width)
  local lines, used = {}, math.huge
  for entry in vim.gsplit(legend, '  ') do
    local key, action = entry:match('^(%S+)(.*)')
    if used + 2 + #entry > width then
      table.insert(lines, {})
      used = -2
    end
    local gap = used > 0 and '  ' or ''
    vim.list_extend(lines[#lines], { { gap }, { key, 'Special' }, { action, 'Comment' } })
    used = used + 2 + #entry
  end
  return lines
end

--- The keys, or a pointer to them if they would crowd the board out.
---@param session puzzle.Session
---@param width integer
---@return puzzle.Chunk[][]
local function keys(session, width)
  local lines = legend_lines(legend_of(session), width)
  if session.mode ~= 'overview' then
    -- Taking a box or starting a shape must not move the board from under the mouse.
    for _ = #lines + 1, #legend_lines(LEGENDS[session.mode], width) do
      table.insert(lines, {})
    end
    vim.list_extend(lines, legend_lines(COMMON, width))
  end
  return #lines <= vim.o.lines / 5 and lines or legend_lines('F1 keys  q close', width)
end

---@param text string
---@return string
local function sentence(text)
  return (text:gsub('%c', ' '):gsub('`', ''):gsub('^%l', string.upper))
end

---@param text string
---@param width integer
---@return string
function M.shorten(text, width)
  text = text:gsub('%c', ' ')
  if vim.api.nvim_strwidth(text) <= width then
    return text
  end
  text = vim.fn.strcharpart(text, 0, width)
  while text ~= '' and vim.api.nvim_strwidth(text) > width - 3 do
    text = vim.fn.strcharpart(text, 0, vim.fn.strchars(text) - 1)
  end
  return text .. '...'
end

--- Breaks text into exactly two lines, so that a message never moves the board.
---@param text string
---@param group string?
---@param width integer
---@return puzzle.Chunk[][]
local function two_lines(text, group, width)
  local first = vim.fn.strcharpart(text .. ' ', 0, width + 1):match('^(.*) ') or ''
  return { { { first, group } }, { { M.shorten(vim.trim(text:sub(#first + 1)), width), group } } }
end

---@param session puzzle.Session
---@return puzzle.Offer?
local function chosen_offer(session)
  return session.suggestions and session.suggestions.offers[session.chosen]
end

---@param session puzzle.Session
---@return puzzle.Notice
local function notice(session)
  -- A hint speaks of "this box", which means something only beside its mark in the text.
  local problem = vim.iter(session.view.problems):find(function(problem)
    return problem.severity ~= 'hint'
  end)
  local original, best = session.view.original, search.replayed(session)
  if session.mode == 'compare' then
    local likeness = original and ('a near copy, %s'):format(original.differences)
    return { tone = 'plain', text = likeness or 'this is no near copy of another level' }
  elseif session.notice then
    return session.notice
  elseif best then
    return { tone = 'plain', text = ('%s. %s'):format(best.label, best.caveat) }
  elseif session.mode == 'offers' then
    local offer = chosen_offer(session)
    return { tone = 'plain', text = offer and offer.title or '' }
  elseif session.walls and session.walls.squares[1] then
    local at_pen = vim.iter(session.walls.squares):find(function(square)
      return vim.deep_equal(square.cell, session.pen)
    end)
    return { tone = 'plain', text = (at_pen or session.walls).message }
  elseif session.walls then
    return { tone = 'plain', text = session.walls.message }
  elseif
    problem
    and session:shown_moves() == ''
    and (session.mode ~= 'replay' or not session.solution)
  then
    return { tone = problem.severity == 'error' and 'bad' or 'plain', text = problem.message }
  elseif session.mode == 'replay' then
    return {
      tone = 'plain',
      text = session.solution and session.solution.label or 'no solution is known yet',
    }
  elseif session.mode == 'play' and session:is_reverse() then
    return { tone = 'plain', text = 'pull each box to a (), and keep the way to <> open' }
  end
  if original and session:shown_moves() == '' then
    return { tone = 'plain', text = ('a near copy of %s: c compares them'):format(original.name) }
  end
  local games = session.mode == 'play' and session:shown_moves() == '' and #session.view.games
  return { tone = 'plain', text = games and games > 0 and 'n resumes a saved game' or '' }
end

---@param session puzzle.Session
---@param width integer
---@return puzzle.Chunk[]
local function score(session, width)
  local position = session.position or { moveCount = 0 }
  if session.mode == 'compare' then
    return { { '! marks a square that differs', 'Comment' } }
  elseif session.mode == 'offers' then
    local offer = chosen_offer(session)
    return { { M.shorten(offer and offer.figures or '', width) } }
  elseif session.walls then
    return { { 'xx unsolvable  /\\ harder  \\/ easier  -- much the same', 'Comment' } }
  elseif session.mode == 'paint' then
    return { { ('row %d, column %d'):format(session.pen[1] + 1, session.pen[2] + 1), 'Comment' } }
  elseif session.mode == 'replay' and session.solution then
    local total = session:steps_in_replay()
    local bar = math.max(0, math.min(BAR_WIDTH, width - 24))
    local filled = math.floor(bar * position.moveCount / math.max(1, total))
    local count = ('%' .. #tostring(total) .. 'd/%d'):format(position.moveCount, total)
    return {
      { session.playing and 'playing ' or 'paused  ' },
      { ('='):rep(filled), 'Special' },
      { ('-'):rep(bar - filled), 'NonText' },
      { (' %s  %d/s'):format(count, session.speed) },
    }
  end
  local word = session:is_reverse() and 'pulls' or 'pushes'
  local pushes = session.view.kind == 'sokoban'
    and ('  %s %d'):format(word, position.pushCount or 0)
  return { { ('moves %d%s'):format(position.moveCount, pushes or '') } }
end

---@param session puzzle.Session
---@param width integer
---@return puzzle.Chunk[][]
function M.above(session, width)
  if session.mode == 'overview' then
    return {}
  elseif session.suggestions then
    return two_lines(sentence(session.suggestions.message), nil, width)
  end
  local legend = search.legend(session)
  return {
    { { M.shorten(sentence(session.view.summary), width), M.STATUSES[session.view.status] } },
    legend ~= '' and legend_lines(legend, width)[1] or {},
  }
end

---@param session puzzle.Session
---@param width integer
---@return puzzle.Chunk[][]
function M.below(session, width)
  if session.mode == 'overview' then
    local text = M.shorten(sentence(session.notice and session.notice.text or ''), width)
    return vim.list_extend({ { { text, TONES.bad } } }, keys(session, width))
  end
  local shown = notice(session)
  local lines = vim.list_extend(
    { {}, score(session, width) },
    two_lines(sentence(shown.text), TONES[shown.tone], width)
  )
  return vim.list_extend(lines, keys(session, width))
end

---@param session puzzle.Session
---@return string
function M.title(session)
  local view = session.view
  if view.levelCount == 0 then
    return ' No level yet '
  elseif session.mode == 'overview' and session.page then
    return (' Level %d of %d '):format(session.page.chosen, view.levelCount)
  end
  local title = view.title and view.title:gsub('%c', ' ') .. ', ' or 'Level '
  return (' %s%d of %d '):format(title, view.level, view.levelCount)
end

--- The modes, with the current one in brackets.
---@param session puzzle.Session
---@return puzzle.Chunk[]
function M.footer(session)
  local modes = { 'play', 'replay', 'paint' }
  return vim.tbl_map(function(mode)
    return mode == session.mode and { '[' .. mode .. ']', 'FloatTitle' }
      or { ' ' .. mode .. ' ', 'Comment' }
  end, modes)
end

return M
