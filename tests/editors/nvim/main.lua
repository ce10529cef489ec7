-- Runs every *_spec.lua beside it, each test in a Neovim of its own: nvim -l main.lua [FILTER]

local here = vim.fs.dirname(vim.fs.abspath(arg[0]))
package.path = here .. '/?.lua;' .. package.path
local Editor = require('editor')

local ran, failed = 0, 0
for _, file in ipairs(vim.fn.glob(here .. '/*_spec.lua', false, true)) do
  for name, test in vim.spairs(dofile(file)) do
    if name:find(arg[1] or '', 1, true) then
      local editor = Editor.new()
      local passed, failure = xpcall(function()
        test(editor)
        editor:expect('v:errmsg', '', 'return vim.v.errmsg')
      end, debug.traceback)
      editor:stop()
      ran, failed = ran + 1, failed + (passed and 0 or 1)
      io.write(passed and 'ok      ' or 'FAILED  ', name, '\n', failure and failure .. '\n' or '')
    end
  end
end
io.write(('%d passed, %d failed\n'):format(ran - failed, failed))
os.exit((failed > 0 or ran == 0) and 1 or 0, true)
