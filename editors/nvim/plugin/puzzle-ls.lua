-- The plugin's entry point: file types, the language server and the commands.

if vim.g.loaded_puzzle_ls then
  return
end
vim.g.loaded_puzzle_ls = true

if vim.fn.has('nvim-0.12') == 0 then
  vim.notify('puzzle-ls needs Neovim 0.12 or later', vim.log.levels.ERROR)
  return
end

vim.filetype.add({
  extension = { sok = 'sokoban', xsb = 'sokoban', slc = 'sokoban-xml', tiles = 'sliding-puzzle' },
  pattern = {
    ['.*%.[tT][xX][tT]'] = {
      function(_, buffer)
        return require('puzzle-ls.detect').filetype(buffer)
      end,
      { priority = 10 },
    },
  },
})

vim.lsp.enable('puzzle-ls')

local server_commands = {
  PuzzleSolve = { 'solve', 'Solve this level and insert the solution' },
  PuzzleSolveAll = { 'solveAll', 'Solve every level and insert the solutions' },
  PuzzleOptimize = { 'optimize', "Shorten this level's solution" },
  PuzzleCancel = { 'cancel', 'Cancel solving' },
}
for name, command in pairs(server_commands) do
  vim.api.nvim_create_user_command(name, function()
    require('puzzle-ls.server').execute(command[1])
  end, { desc = command[2], bar = true })
end

local transforms = { 'rotate', 'mirror', 'trim', 'normalise', 'shuffle' }
vim.api.nvim_create_user_command('PuzzleTransform', function(command)
  if vim.list_contains(transforms, command.args) then
    require('puzzle-ls.server').execute(command.args)
  else
    vim.notify(':PuzzleTransform takes ' .. table.concat(transforms, ', '), vim.log.levels.ERROR)
  end
end, {
  desc = 'Transform this level and its solutions',
  bar = true,
  nargs = 1,
  complete = function(typed)
    return vim.tbl_filter(function(name)
      return vim.startswith(name, typed)
    end, transforms)
  end,
})

for name, mode in pairs({ PuzzlePlay = 'play', PuzzleReplay = 'replay', PuzzlePaint = 'paint' }) do
  vim.api.nvim_create_user_command(name, function()
    require('puzzle-ls.workbench').open(mode)
  end, { desc = ('Open this level in a floating window, to %s it'):format(mode), bar = true })
end

vim.api.nvim_create_user_command('PuzzleOvertype', function()
  require('puzzle-ls.overtype').toggle()
end, { desc = 'Toggle typing that replaces squares', bar = true })
