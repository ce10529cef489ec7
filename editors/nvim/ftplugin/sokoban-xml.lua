-- Sets up a sokoban-xml buffer.

require('puzzle-ls.buffer').set_up()
