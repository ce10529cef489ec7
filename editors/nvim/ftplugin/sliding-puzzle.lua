-- Sets up a sliding-puzzle buffer.

require('puzzle-ls.buffer').set_up()
