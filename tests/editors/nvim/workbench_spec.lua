-- Playing, replaying and painting in the floating window.

local tests = {}

local function open(editor, file, command)
  editor:open(file)
  editor:workbench(command)
end

tests['a level is played to its end and the moves are saved'] = function(editor)
  open(editor, 'hall.sok', 'PuzzlePlay')
  editor:expect_shown('##@@  []  ()##')
  editor:keys('kj3l')
  editor:expect_shown('Solved!')
  editor:expect_shown('moves 5  pushes 2')
  editor:keys('w')
  editor:expect_text('\nudrRR')
  editor:keys('q')
  editor:expect('open windows', 1, 'return #vim.api.nvim_list_wins()')
end

tests['a dead position is flagged at once, and can be undone and redone'] = function(editor)
  open(editor, 'hall.sok', 'PuzzlePlay')
  editor:keys('jllk')
  editor:expect_shown('##////!!////##')
  editor:keys('u')
  editor:expect_shown('moves 3  pushes 0')
  editor:keys('<C-r>')
  editor:expect_shown('moves 4  pushes 1')
  editor:keys('r')
  editor:expect_shown('moves 0  pushes 0')
end

tests['a hint marks the next push, and the rest can be solved'] = function(editor)
  open(editor, 'hall.sok', 'PuzzlePlay')
  editor:keys('k?')
  editor:expect_shown('>>')
  editor:keys('s')
  editor:expect_shown('Solved!')
  editor:expect_shown('5/5')
end

tests['tiles slide by key and by click'] = function(editor)
  open(editor, 'eight.tiles', 'PuzzlePlay')
  editor:keys('h')
  editor:expect_shown('{7}     [8]')
  editor:click('[8]')
  editor:expect_shown('Solved!')
end

tests['a solution is replayed, stepped through and taken over'] = function(editor)
  open(editor, 'pair.sok', 'PuzzleReplay')
  editor:expect_shown('Solved!')
  editor:keys('hh')
  editor:expect_shown('2/4')
  editor:keys('3G+')
  editor:expect_shown('3/4  15/s')
  editor:keys('pk')
  editor:expect_shown('moves 4  pushes 2')
end

tests['a title is text, and keys turn to the next level'] = function(editor)
  local title = 'return vim.api.nvim_win_get_config(0).title[1][1]'
  open(editor, 'pair.sok', 'PuzzlePlay')
  editor:expect_part('<img src=x onerror="document.title=1"> %{1+1}, 1 of 2', title)
  editor:keys(']')
  editor:expect_part('Second, 2 of 2', title)
end

tests['walls are painted, and undone one at a time'] = function(editor)
  open(editor, 'hall.sok', 'PuzzlePaint')
  editor:keys('jl#l#')
  editor:expect_text('#######\n###   #\n#@ $ .#')
  editor:keys('u')
  editor:expect_text('#######\n##    #\n#@ $ .#')
  editor:expect_shown('####//////')
  editor:click('()')
  editor:expect_text('#@ $ ##')
end

tests['the board follows a change of background'] = function(editor)
  local floor = "return vim.api.nvim_get_hl(0, { name = 'PuzzleBoardFloor', link = false }).bg"
  editor:open('hall.sok')
  editor:expect('the dark floor', 0x2b2f38, floor)
  editor:workbench('set background=light | PuzzlePlay')
  editor:expect('the light floor', 0xf6f2e9, floor)
end

tests['a level that cannot be played is shown, with the reason'] = function(editor)
  editor:open('hall.sok')
  editor:keys('3G0lr ')
  editor:workbench('PuzzlePlay')
  editor:expect_shown('no player')
  editor:keys('l?sw<Tab><Space>lGnw<Tab>2jl@<Tab>3l')
  editor:expect_shown('Solved!')
end

tests['a replay that has not begun takes a better solution'] = function(editor)
  open(editor, 'on-request/detour.sok', 'PuzzlePlay')
  editor:keys('<Tab>')
  editor:expect_shown('0/6')
  editor:lua("vim.api.nvim_buf_call(..., function() vim.cmd('PuzzleOptimize') end)", editor.buffer)
  editor:expect_shown('0/4')
end

tests['keys typed straight after closing go to the text'] = function(editor)
  open(editor, 'hall.sok', 'PuzzlePlay')
  editor:keys('q2G0lr#')
  editor:expect_text('#######\n##    #\n#@ $ .#')
end

tests['a stopped server is reported in the window'] = function(editor)
  open(editor, 'hall.sok', 'PuzzlePlay')
  editor:lua('vim.lsp.get_clients()[1]:stop()')
  editor:expect('running clients', 0, 'return #vim.lsp.get_clients()')
  editor:keys('l')
  editor:expect_shown('The server has stopped')
end

tests['a board wider than the screen scrolls with the player'] = function(editor)
  local wall = ('#'):rep(104)
  vim.fn.writefile({ wall, '#@' .. (' '):rep(99) .. '$.#', wall }, editor.folder .. '/long.sok')
  open(editor, 'long.sok', 'PuzzlePlay')
  editor:keys('99l')
  editor:expect_shown('@@[]()##')
end

return tests
