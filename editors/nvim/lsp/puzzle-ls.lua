-- The server's default configuration, which `vim.lsp.config('puzzle-ls', …)` extends.

--- Neovim shows only a sign for a diagnostic, unless the user has chosen a way to show its text.
---@param client vim.lsp.Client
local function show_messages(client)
  local chosen = vim.diagnostic.config() or {}
  if not (chosen.virtual_text or chosen.virtual_lines) then
    vim.diagnostic.config({ virtual_text = true }, vim.lsp.diagnostic.get_namespace(client.id))
  end
end

---@type vim.lsp.Config
return {
  cmd = { 'puzzle-ls', 'lsp' },
  filetypes = { 'sokoban', 'sokoban-xml', 'sliding-puzzle' },
  root_markers = { 'puzzle-ls.toml', '.git' },

  before_init = function(params, config)
    local settings = (config.settings or {})['puzzle-ls'] or {} --[[@as table]]
    params.initializationOptions = vim.tbl_extend('force', settings, { preview = true })
  end,

  on_init = show_messages,

  handlers = {
    ['puzzle-ls/changed'] = function(_, params)
      local workbench = package.loaded['puzzle-ls.workbench']
      if workbench then
        workbench.changed(params.uri)
      end
    end,
  },
}
