-- The report of `:checkhealth puzzle-ls`.

local M = {}

local function check_program()
  local missing = require('puzzle-ls.server').missing()
  local command = vim.lsp.config['puzzle-ls'].cmd
  if missing then
    vim.health.error(missing, "Run `cargo install --path .` in the plugin's repository.")
  elseif type(command) == 'table' then
    local result = vim.system({ command[1], '--version' }, { text = true }):wait(10000)
    local path = vim.fn.exepath(command[1])
    if result.code == 0 then
      vim.health.ok(('%s at %s'):format(vim.trim(result.stdout), path))
    else
      vim.health.error(('%s does not run: %s'):format(path, result.stderr))
    end
  end
end

function M.check()
  vim.health.start('puzzle-ls')
  check_program()
  if not vim.lsp.is_enabled('puzzle-ls') then
    vim.health.warn('The server is disabled', "Call `vim.lsp.enable('puzzle-ls')`.")
  end
  for _, client in ipairs(vim.lsp.get_clients({ name = 'puzzle-ls' })) do
    local buffers = vim.tbl_count(client.attached_buffers)
    vim.health.info(
      ('Running in %s, buffers: %d'):format(client.root_dir or 'no workspace', buffers)
    )
  end
end

return M
