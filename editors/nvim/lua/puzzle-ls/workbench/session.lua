-- What the workbench is doing with a level: playing it, replaying a solution or painting it.

local Game = require('puzzle-ls.workbench.game')
local improve = require('puzzle-ls.workbench.improve')
local overview = require('puzzle-ls.workbench.overview')
local search = require('puzzle-ls.workbench.search')

---@alias puzzle.Mode 'play'|'replay'|'paint'|'overview'|'compare'|'offers'
---@alias puzzle.Notice { tone: 'plain'|'good'|'bad', text: string }

---@class puzzle.Session
---@field connection puzzle.Connection
---@field mode puzzle.Mode
---@field view puzzle.View
---@field position? puzzle.Played The position on show; without one, the level's start.
---@field hint? puzzle.Hint
---@field notice? puzzle.Notice
---@field solution? puzzle.Solution|puzzle.BestBoard The one being replayed.
---@field playing boolean Whether the replay is running.
---@field speed integer Moves a second.
---@field pen puzzle.Cell
---@field brush puzzle.Brush
---@field shape? puzzle.Shape
---@field held? puzzle.Held
---@field game puzzle.Game
---@field resumed integer Which of the file's saved games was resumed last.
---@field page? { chosen: integer, levels: puzzle.Thumbnail[] } What the overview shows.
---@field ask? puzzle.Ask What the offers are for.
---@field suggestions? puzzle.Suggestions
---@field chosen integer Which of the offers is chosen.
---@field shows_walls? boolean Whether painting shows what a wall would do.
---@field walls? puzzle.Walls
---@field private pending_help? 'hint'|'solution' Asked for, and still being searched for.
local Session = {}
Session.__index = Session

--- What a file with no level shows.
local BLANK = {
  level = 1,
  levelCount = 0,
  kind = 'sokoban',
  summary = 'paint a square to start a level, or press N',
  problems = {},
  blamed = {},
  deadSquares = {},
  solutions = {},
  shortcuts = {},
  games = {},
  board = { width = 9, height = 5, rows = {} },
}

---@param connection puzzle.Connection
---@param mode puzzle.Mode
---@return puzzle.Session
function Session.new(connection, mode)
  local fields = { connection = connection, mode = mode, speed = 6, pen = { 0, 0 }, brush = 'wall' }
  fields.chosen = 1
  return setmetatable(fields, Session)
end

---@return string
function Session:shown_moves()
  return self.position and self.position.moves or ''
end

---@return boolean
function Session:is_solved()
  return self.position ~= nil and self.position.solved
end

---@return boolean
function Session:is_reverse()
  return vim.startswith(self:shown_moves(), '[')
end

---@return boolean
function Session:has_pen()
  return self.mode == 'paint' or self.held ~= nil
end

---@return puzzle.Frame?
function Session:frame()
  return self.position and self.position.board or self.view.board
end

--- Fetches the level again, or another one. A different board has a game of its own.
---@async
---@param level? integer
function Session:refresh(level)
  local old = self.view
  -- Undo may have taken the level away.
  ---@type puzzle.View
  local view = self.connection:request('view', { level = level })
    or old and self.connection:request('view', { level = math.max(1, old.level - 1) })
    or BLANK
  self.view = view
  self.connection.at.level = view.level
  if not (old and old.level == view.level and vim.deep_equal(old.board, view.board)) then
    self.game = Game.of(view.board)
    self.resumed = 0
    self.pen = old and old.level == view.level and self.pen or { 0, 0 }
    self:set_mode(self.mode == 'offers' and 'paint' or self.mode)
  elseif self.mode == 'overview' then
    overview.choose(self, self.page and self.page.chosen or view.level)
  else
    improve.refresh(self)
  end
  search.follow(self)
  -- A better solution takes the place of the best so far, but not in the middle of a replay.
  local former_best = old and old.solutions[1] or {}
  if not self.solution or (self.solution.moves == former_best.moves and not self.position) then
    self.solution = self:replays()[1]
  end
  self:fetch_help()
end

--- A file with no level can only be painted.
---@async
---@param mode puzzle.Mode
function Session:set_mode(mode)
  self.mode = self.view.levelCount == 0 and 'paint' or mode
  self.solution = self:replays()[1]
  self.playing = false
  self.shape = nil
  self:show(self.mode == 'play' and self.view.playable and self.game.moves or '')
  if self.mode == 'overview' then
    overview.choose(self, self.view.level)
  elseif self:shown_moves() ~= '' then
    self.notice = self.notice or { tone = 'plain', text = 'your game goes on; r restarts it' }
  end
  improve.refresh(self)
end

--- The shortcuts, which were asked for, then the solutions, the saved games and the best board.
---@return puzzle.Solution[]
function Session:replays()
  local view = self.view
  return vim
    .iter({ view.shortcuts, view.solutions, view.games, { view.bestBoard } })
    :flatten()
    :totable()
end

--- Goes on by hand from the step that the replay has reached.
function Session:take_over()
  self.mode = 'play'
  self.playing = false
  self.game:advance(self:shown_moves())
end

---@async
---@param help 'hint'|'solution'
function Session:request_help(help)
  if self.view.playable and not self:is_solved() then
    self.pending_help = help
    self:fetch_help()
  end
end

--- Shows the replay after so many steps. The brackets of a reverse game are not steps.
---@async
---@param step integer
function Session:seek(step)
  local moves = self.solution and self.solution.moves
  if not moves then
    return
  end
  local length, steps = #moves:match('^%[?'), 0
  while steps < step and length < #moves do
    length = length + 1
    steps = steps + (moves:find('^%a', length) and 1 or 0)
  end
  self:show(moves:sub(1, length))
end

---@return integer
function Session:steps_shown()
  return self.position and self.position.moveCount or 0
end

---@return integer
function Session:steps_in_replay()
  return self.solution and select(2, self.solution.moves:gsub('%a', '')) or 0
end

---@async
function Session:next_solution()
  local solutions = self:replays()
  local index = 0
  for number, solution in ipairs(solutions) do
    -- A shortcut may be listed again as a solution or a saved game, so its label tells which.
    local has_moves = self.solution and solution.moves == self.solution.moves
    index = has_moves and (index == 0 or solution.label == self.solution.label) and number or index
  end
  self.solution = solutions[index + 1] or solutions[1] or self.solution
  self.playing = false
  self:seek(0)
end

---@async
function Session:save()
  local moves = self.mode == 'replay' and self.solution and self.solution.moves
    or self:shown_moves()
  local message = moves ~= '' and self.connection:edit('saveMoves', { moves = moves }).message
  self.notice = { tone = 'plain', text = message or 'there are no moves to save' }
end

--- The pen may leave a Sokoban level that is being painted, since the board can grow.
---@param down integer
---@param across integer
function Session:move_pen(down, across)
  local frame = self.view.board or { width = 1, height = 1 }
  local reach = self.mode == 'paint' and frame.rows and 1000 or 0
  self.pen = {
    math.max(-reach, math.min(self.pen[1] + down, frame.height - 1 + reach)),
    math.max(-reach, math.min(self.pen[2] + across, frame.width - 1 + reach)),
  }
end

---@param position puzzle.Played
---@return puzzle.Notice?
local function notice_of(position)
  if position.solved then
    return {
      tone = 'good',
      text = position.solution and 'Solved! w saves it as a solution' or 'Solved!',
    }
  elseif position.dead then
    return { tone = 'bad', text = position.dead.message }
  end
  return position.blocked and { tone = 'plain', text = position.blocked } or nil
end

---@async
---@param moves string
---@param move? puzzle.Move
function Session:show(moves, move)
  local params = vim.tbl_extend('error', { moves = moves }, move or {})
  self.position = (moves ~= '' or move) and self.connection:request('play', params) or nil
  self.hint = nil
  self.held = nil
  self.pending_help = nil
  self.notice = self.position and notice_of(self.position)
end

---@private
---@async
function Session:fetch_help()
  local help = self.pending_help
  local moves = self:shown_moves()
  if not help then
    return
  end
  self.pending_help = nil
  ---@type puzzle.Continuation
  local rest = self.connection:request('continue', { moves = moves })
  self.notice = { tone = rest.status == 'unsolvable' and 'bad' or 'plain', text = rest.message }
  if rest.status == 'solving' then
    self.pending_help = help
  elseif help == 'hint' then
    self.hint = rest.hint
  elseif rest.moves then
    self.solution = { label = ('Solved from move %d'):format(#moves), moves = moves .. rest.moves }
    self.mode = 'replay'
    self.playing = true
  end
end

return Session
