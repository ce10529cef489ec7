" Colours sliding-tile files, until the server's exact colours arrive.

if exists('b:current_syntax')
  finish
endif

syntax match PuzzleTile /\<\d\+\>/
syntax match PuzzleBlank /\<\%(0\+\|_\)\>/
syntax match PuzzlePush /^[lurdLURD ]\+$/
syntax match PuzzleNote /^\s*\a[[:alnum:] _-]*:/
syntax match PuzzleComment /#.*/

let b:current_syntax = 'sliding-puzzle'
