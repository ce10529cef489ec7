-- Searching on with no time limit, looking at the best board, and stopping.

local tests = {}

local LENSES = [[
  return table.concat(vim.tbl_map(function(found)
    return found.lens.command.title
  end, vim.lsp.codelens.get({ bufnr = ... })), ' | ')
]]

local function open_undecided(editor)
  editor:open('undecided/tangle.sok')
  editor:keys('6G')
  editor:expect_part('| Keep searching', LENSES)
end

tests['a long search shows its best board while it runs and after it is stopped'] = function(editor)
  open_undecided(editor)
  editor:keys(':PuzzleKeepSearching<CR>')
  editor:expect_part('| Stop searching | Best board: ', LENSES)
  editor:workbench('PuzzleBestBoard')
  editor:expect_shown('Searching for ')
  editor:expect_shown('of 200 boxes on goals. This is not a')
  editor:keys('q:PuzzleStopSearching<CR>')
  editor:expect_notice('Tangle: Stopped after ')
  editor:expect_part('| Keep searching | Best board: ', LENSES)
  editor:lua([[
    vim.lsp.buf.code_action({ apply = true, filter = function(action)
      return vim.startswith(action.title, 'Show the best board')
    end })
  ]])
  editor:expect_shown('of 200 boxes on goals. This is not a')
  editor:expect('modified', false, 'return vim.bo[...].modified')
end

tests['a long search is started and stopped in the workbench'] = function(editor)
  open_undecided(editor)
  editor:workbench('PuzzlePlay')
  editor:expect_shown('S keep searching')
  editor:keys('S')
  editor:expect_shown('S stop searching  * best board')
  editor:keys('*')
  editor:expect_shown('of 200 boxes on goals. This is not a')
  editor:keys('S')
  editor:expect_shown('S keep searching')
end

tests['a long search ends by inserting its solution'] = function(editor)
  editor:write('on-request/corridor.sok', '#######\n#@ $ .#\n#######\n')
  editor:open('on-request/corridor.sok')
  editor:keys(':PuzzleKeepSearching<CR>')
  editor:expect_text('\nrRR')
end

return tests
