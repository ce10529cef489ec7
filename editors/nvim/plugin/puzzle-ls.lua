-- The plugin's entry point: file types, the language server and the commands.

if vim.g.loaded_puzzle_ls then
  return
end
vim.g.loaded_puzzle_ls = true

if vim.fn.has('nvim-0.12') == 0 then
  vim.notify('puzzle-ls needs Neovim 0.12 or later', vim.log.levels.ERROR)
  return
end

--- A pattern for a file name with this extension, in capitals or not.
---@param extension string
---@return string
local function any_case(extension)
  return '.*%.'
    .. extension:gsub('.', function(letter)
      return ('[%s%s]'):format(letter, letter:upper())
    end)
end

local filetypes =
  { sok = 'sokoban', xsb = 'sokoban', slc = 'sokoban-xml', tiles = 'sliding-puzzle' }
---@type vim.filetype.mapping
local patterns = {
  [any_case('txt')] = {
    function(_, buffer)
      return require('puzzle-ls.detect').filetype(buffer)
    end,
    { priority = 10 },
  },
}
for extension, filetype in pairs(filetypes) do
  patterns[any_case(extension)] = filetype
end
vim.filetype.add({ extension = filetypes, pattern = patterns })

vim.lsp.enable('puzzle-ls')

--- Defines a command whose one argument is among `words`.
---@param name string
---@param description string
---@param nargs 1|'?'
---@param words string[]
---@param run fun(word?: string)
local function command_with_word(name, description, nargs, words, run)
  vim.api.nvim_create_user_command(name, function(command)
    local word = vim.trim(command.args)
    if word == '' or vim.list_contains(words, word) then
      run(word ~= '' and word or nil)
    else
      vim.notify((':%s takes %s'):format(name, table.concat(words, ', ')), vim.log.levels.ERROR)
    end
  end, {
    desc = description,
    bar = true,
    nargs = nargs,
    complete = function(typed)
      return vim.tbl_filter(function(word)
        return vim.startswith(word, typed)
      end, words)
    end,
  })
end

local objectives = { 'moves', 'pushes', 'box-lines' }
for name, command in pairs({
  PuzzleSolve = { 'solve', 'Solve this level and insert the solution' },
  PuzzleSolveAll = { 'solveAll', 'Solve every level and insert the solutions' },
  PuzzleKeepSearching = { 'keepSearching', 'Search this level with no time limit' },
  PuzzleOptimize = { 'optimize', "Shorten this level's solution" },
}) do
  command_with_word(name, command[2], '?', objectives, function(objective)
    require('puzzle-ls.server').execute(command[1], objective)
  end)
end

for name, command in pairs({
  PuzzleCancel = { 'cancel', 'Cancel solving' },
  PuzzleStopSearching = { 'stopSearching', 'Stop the search that has no time limit' },
  PuzzleMend = { 'mend', "Mend this level's solutions" },
  PuzzleReplaceSolution = { 'replaceSolution', 'Replace this broken solution' },
  PuzzleRemoveSolution = { 'removeSolution', 'Remove this solution' },
  PuzzleShortcuts = { 'shortcuts', 'Look for solutions that differ from the stored one' },
  PuzzleFixAll = { 'fixAll', 'Mend and correct all solutions' },
}) do
  vim.api.nvim_create_user_command(name, function()
    require('puzzle-ls.server').execute(command[1])
  end, { desc = command[2], bar = true })
end

vim.api.nvim_create_autocmd({ 'BufEnter', 'BufWritePost' }, {
  group = vim.api.nvim_create_augroup('puzzle-ls.included', {}),
  desc = 'Attach puzzle-ls to a file that `include` in puzzle-ls.toml names',
  callback = function(event)
    require('puzzle-ls.included').review(event.buf)
  end,
})

vim.api.nvim_create_user_command('PuzzleInclude', function()
  require('puzzle-ls.included').add()
end, { desc = 'Check the levels in this file, by adding it to puzzle-ls.toml', bar = true })

local transforms = { 'rotate', 'mirror', 'trim', 'normalise', 'shuffle' }
command_with_word('PuzzleTransform', 'Transform this level', 1, transforms, function(name)
  require('puzzle-ls.server').execute(assert(name))
end)

command_with_word('PuzzleMove', 'Move this level', 1, { 'up', 'down' }, function(way)
  require('puzzle-ls.server').execute(way == 'up' and 'moveUp' or 'moveDown')
end)

local sort_keys = { 'difficulty', 'moves', 'pushes', 'title' }
command_with_word('PuzzleSort', 'Sort the levels', 1, sort_keys, function(by)
  require('puzzle-ls.server').send('sort', { by = by })
end)

vim.api.nvim_create_user_command('PuzzleImport', function(command)
  require('puzzle-ls.collection').import(command.fargs)
end, { desc = 'Import solutions from files or the clipboard', nargs = '*', complete = 'file' })

for name, command in pairs({
  PuzzleExport = { false, 'Write the levels to a collection or a picture' },
  PuzzleSplit = { true, 'Write each level to a file of its own in a folder' },
}) do
  vim.api.nvim_create_user_command(name, function(given)
    require('puzzle-ls.collection').export(given.fargs, { split = command[1], force = given.bang })
  end, { desc = command[2], nargs = '+', bang = true, complete = 'file' })
end

for name, command in pairs({
  PuzzleGenerate = { false, 'Make new levels, and add them to this file' },
  PuzzleVariations = { true, 'Make variations of this level, and add them to this file' },
}) do
  vim.api.nvim_create_user_command(name, function(given)
    require('puzzle-ls.generate').run(given.fargs, { variations = command[1] })
  end, {
    desc = command[2],
    nargs = '*',
    bar = true,
    complete = function(typed)
      return require('puzzle-ls.generate').complete(typed)
    end,
  })
end

for name, mode in pairs({ PuzzlePlay = 'play', PuzzleReplay = 'replay', PuzzlePaint = 'paint' }) do
  vim.api.nvim_create_user_command(name, function()
    require('puzzle-ls.workbench').open(mode)
  end, { desc = ('Open this level in a floating window, to %s it'):format(mode), bar = true })
end

for name, command in pairs({
  PuzzleHarder = { 'harder', 0, 'Offer small changes that make this level harder' },
  PuzzleEasier = { 'easier', 0, 'Offer small changes that make this level easier' },
  PuzzleFill = { 'fill', '?', 'Offer ways to place boxes and goals in these walls' },
}) do
  vim.api.nvim_create_user_command(name, function(given)
    require('puzzle-ls.improve').run(command[1], given)
  end, { desc = command[3], nargs = command[2], range = true, bar = true })
end

vim.api.nvim_create_user_command('PuzzleOverview', function()
  require('puzzle-ls.workbench').open('overview')
end, { desc = "Show this file's levels as small pictures", bar = true })

vim.api.nvim_create_user_command('PuzzleBestBoard', function()
  require('puzzle-ls.workbench').open('replay', '*')
end, { desc = 'Show the best board that a search of this level has reached', bar = true })

vim.api.nvim_create_user_command('PuzzleNew', function()
  require('puzzle-ls.workbench').open('paint', 'N')
end, { desc = 'Add a level to this file, and paint it', bar = true })

vim.api.nvim_create_user_command('PuzzleOvertype', function()
  require('puzzle-ls.overtype').toggle()
end, { desc = 'Toggle typing that replaces squares', bar = true })
