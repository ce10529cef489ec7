-- The search with no time limit, and the best board that a search has reached.

local M = {}

--- Starts the search that is on offer, or stops the one that is running.
---@param session puzzle.Session
function M.toggle(session)
  local state = session.view.longSearch
  if state then
    session.connection:execute(state == 'running' and 'stopSearching' or 'keepSearching')
  else
    session.notice = { tone = 'plain', text = 'only an undecided level can be searched further' }
  end
end

--- The best board, if it is what Replay has chosen.
---@param session puzzle.Session
---@return puzzle.BestBoard?
function M.replayed(session)
  local track = session.solution --[[@as puzzle.BestBoard?]]
  return session.mode == 'replay' and track and track.caveat and track or nil
end

--- Shows the best board, as the last step of a replay.
---@async
---@param session puzzle.Session
function M.show_best(session)
  local best = session.view.bestBoard
  if not best then
    session.notice = { tone = 'plain', text = 'there is no best board to show' }
    return
  end
  session:set_mode('replay')
  session.solution = best
  session:seek(#best.moves)
end

--- A better board takes the place of the one on show, unless the user is stepping through that.
--- Once the level has a verdict, there is no best board.
---@async
---@param session puzzle.Session
function M.follow(session)
  local shown, best = M.replayed(session), session.view.bestBoard
  if shown and not best then
    session:set_mode('replay')
  elseif shown and best and shown.moves ~= best.moves and session:shown_moves() == shown.moves then
    M.show_best(session)
  end
end

--- The keys that apply now, in the form of a legend.
---@param session puzzle.Session
---@return string
function M.legend(session)
  local view, entries = session.view, {}
  if view.longSearch then
    table.insert(entries, view.longSearch == 'running' and 'S stop searching' or 'S keep searching')
  end
  if view.bestBoard then
    table.insert(entries, '* best board')
  end
  return table.concat(entries, '  ')
end

return M
