" Colours XSB and SOK files, until the server's exact colours arrive.

if exists('b:current_syntax')
  finish
endif

syntax match PuzzleNote /^\s*\a[[:alnum:] _-]*:/
syntax match PuzzleComment /^\s*\%(::\|;\).*/
syntax match puzzleRow /^\%(.*[#*]\)\@=[-_ \t#@+$*.0-9|()]\+$/ contains=@puzzleSquares
syntax match puzzleMoves /^\%(.*[lurdLURD]\)\@=[][lurdLURD0-9 ()*]\+$/ contains=PuzzlePush,PuzzleWalk
syntax match PuzzlePush /[LURD]\+/ contained
syntax match PuzzleWalk /[lurd]\+/ contained

syntax cluster puzzleSquares contains=PuzzleWall,PuzzleBox,PuzzleGoal,PuzzlePlayer,PuzzleBoxOnGoal
syntax match PuzzleWall /#\+/ contained
syntax match PuzzleBox /\$\+/ contained
syntax match PuzzleGoal /\.\+/ contained
syntax match PuzzlePlayer /[@+]/ contained
syntax match PuzzleBoxOnGoal /\*\+/ contained

let b:current_syntax = 'sokoban'
