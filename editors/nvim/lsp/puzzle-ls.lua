-- The server's default configuration, which `vim.lsp.config('puzzle-ls', …)` extends.

--- Neovim shows only a sign for a diagnostic, unless the user has chosen a way to show its text.
---@param client vim.lsp.Client
local function show_messages(client)
  local chosen = vim.diagnostic.config() or {}
  if not (chosen.virtual_text or chosen.virtual_lines) then
    vim.diagnostic.config({ virtual_text = true }, vim.lsp.diagnostic.get_namespace(client.id))
  end
end

--- The workspace is the nearest marked folder, or else the working directory if the file is in it.
--- A home directory is too much to search. With no workspace, the server reads the file's folder.
---@param buffer integer
---@param use fun(folder?: string)
local function find_root(buffer, use)
  local here = vim.fn.getcwd()
  local is_small = not vim.fs.relpath(here, vim.uv.os_homedir() or here)
  local holds_file = vim.fs.relpath(here, vim.api.nvim_buf_get_name(buffer))
  local marked = vim.fs.root(buffer, vim.lsp.config['puzzle-ls'].root_markers or {})
  use(marked or is_small and holds_file and here or nil)
end

--- A code action that searches for offers shows them in the workbench, as pictures.
---@param command lsp.Command
local function show_offers(command)
  local given = command.arguments[1] --[[@as puzzle.Constraints]]
  local aim = command.command:match('%a+$')
  require('puzzle-ls.improve').open({ aim = aim, selection = given.selection, boxes = given.boxes })
end

---@type vim.lsp.Config
return {
  cmd = { 'puzzle-ls', 'lsp' },
  filetypes = { 'sokoban', 'sokoban-xml', 'sliding-puzzle' },
  root_markers = { 'puzzle-ls.toml', '.git' },
  root_dir = find_root,

  before_init = function(params, config)
    local settings = (config.settings or {})['puzzle-ls'] or {} --[[@as table]]
    params.initializationOptions = vim.tbl_extend('force', settings, { preview = true })
  end,

  on_init = show_messages,

  commands = {
    ['puzzle-ls.harder'] = show_offers,
    ['puzzle-ls.easier'] = show_offers,
    ['puzzle-ls.fill'] = show_offers,
    ['puzzle-ls.bestBoard'] = function()
      vim.cmd.PuzzleBestBoard()
    end,
  },

  handlers = {
    ['puzzle-ls/changed'] = function(_, params)
      local workbench = package.loaded['puzzle-ls.workbench']
      if workbench then
        workbench.changed(params.uri)
      end
    end,
  },
}
