-- Sets up a sokoban buffer.

require('puzzle-ls.buffer').set_up()
