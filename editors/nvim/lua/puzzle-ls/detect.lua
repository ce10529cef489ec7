-- Tells a text file that holds levels from any other, without starting the server.

local M = {}

local LINES_READ = 1000

---@param line string
---@return boolean
local function is_sokoban_row(line)
  return line:find('^[-_%s%d(]*[#*][-_%s%d()#@+$*.]*$') ~= nil
end

---@param line string
---@return boolean
local function is_number_row(line)
  return line:find('^[%s,%[%]{}]*[%d_][%d_%s,%[%]{}]*$') ~= nil
end

--- The groups of consecutive lines that match.
---@param matches fun(line: string): boolean
---@param lines string[]
---@return Iter
local function runs_of(matches, lines)
  local runs = { {} }
  for _, line in ipairs(lines) do
    if matches(line) then
      table.insert(runs[#runs], line)
    else
      table.insert(runs, {})
    end
  end
  return vim.iter(runs)
end

---@param rows string[]
---@return boolean
local function is_sokoban_board(rows)
  local squares = table.concat(rows)
  return #rows >= 3 and (squares:find('#') and squares:find('[@+]') and squares:find('[$*]')) ~= nil
end

---@param line string
---@return number[]
local function numbers_in(line)
  return vim.iter((line:gsub('_', '0')):gmatch('%d+')):map(tonumber):totable()
end

--- Whether the rows, less a leading size line, are a rectangle of the numbers from 0, each once.
---@param lines string[]
---@return boolean
local function is_tile_board(lines)
  local rows = vim.tbl_map(numbers_in, lines)
  if rows[1] and #rows[1] == 1 then
    table.remove(rows, 1)
  end
  if #rows < 2 or #rows[1] < 2 then
    return false
  end
  local seen = {}
  for _, row in ipairs(rows) do
    for _, tile in ipairs(row) do
      if #row ~= #rows[1] or seen[tile] or tile >= #rows * #row then
        return false
      end
      seen[tile] = true
    end
  end
  return true
end

---@param lines string[]
---@return boolean
local function is_numeric_sokoban(lines)
  local has_key = vim.iter(lines):map(string.lower):any(function(line)
    return line:find('^%s*goals:%s*%(%d') or line:find('^%s*legend:.*=%s*wall')
  end)
  return has_key and runs_of(is_number_row, lines):any(function(rows)
    return #rows >= 3
  end)
end

---@param buffer integer
---@return string? filetype
function M.filetype(buffer)
  local lines = vim.api.nvim_buf_get_lines(buffer, 0, LINES_READ, false)
  if runs_of(is_sokoban_row, vim.split(table.concat(lines, '|'), '|')):any(is_sokoban_board) then
    return 'sokoban'
  elseif runs_of(is_number_row, lines):any(is_tile_board) then
    return 'sliding-puzzle'
  end
  return is_numeric_sokoban(lines) and 'sokoban' or nil
end

return M
