-- Installing the plugin, and what it says when the server is absent.

local tests = {}

--- A repository laid out like this one, with the plugin as it is in the working tree.
local function publish(editor)
  local script = [[
    mkdir -p origin/editors && cp -r "$0/editors/nvim" origin/editors && cd origin &&
    git init -q && git add . && git -c user.name=test -c user.email= commit -qm Publish
  ]]
  local result = vim
    .system({ 'sh', '-c', script, editor.repository }, { cwd = editor.folder })
    :wait()
  assert(result.code == 0, result.stderr)
  return 'file://' .. editor.folder .. '/origin'
end

tests['vim.pack installs the plugin from the repository'] = function(editor)
  local install = [[
    vim.pack.add({ { src = %q, name = 'puzzle-ls' } }, { confirm = false })
    vim.cmd.packadd('puzzle-ls/editors/nvim')
  ]]
  editor:start(nil, install:format(publish(editor)))
  editor:open('corner.sok')
  editor:expect_diagnostics({ { 'dead-square', 1, 1 } })
  editor:keys(':help :PuzzleSolve<CR>')
  editor:expect_shown('*puzzle-ls.txt*')
end

-- Plugin managers index only a top-level doc folder, so the index is kept in the repository.
tests['the help index is up to date'] = function(editor)
  local doc = editor.repository .. '/editors/nvim/doc'
  vim.fn.writefile(vim.fn.readfile(doc .. '/puzzle-ls.txt'), editor.folder .. '/puzzle-ls.txt')
  vim.fn.delete(editor.folder .. '/text', 'rf')
  editor:start()
  local code = "vim.cmd.helptags('.') return vim.fn.readfile('tags')"
  editor:expect('the tags', vim.fn.readfile(doc .. '/tags'), code)
end

tests[':checkhealth finds the server'] = function(editor)
  editor:start()
  editor:keys(':checkhealth puzzle-ls<CR>')
  editor:expect_shown('OK puzzle-ls ')
end

tests['a missing server is named on opening, by commands and by :checkhealth'] = function(editor)
  local message = 'the server "no-such-server" was not found'
  editor:start("vim.lsp.config('puzzle-ls', { cmd = { 'no-such-server', 'lsp' } })")
  editor:keys(':edit hall.sok<CR>')
  editor:expect_notice(message)
  editor:lua('_G.notices = {}')
  editor:keys(':PuzzlePlay<CR>')
  editor:expect_notice(message)
  editor:keys(':checkhealth puzzle-ls<CR>')
  editor:expect_shown(message)
end

return tests
