---@meta
-- The server's own requests, as docs/server.md describes them. Cells count from 0.

---@alias puzzle.Cell [integer, integer]
---@alias puzzle.Status 'solving'|'solved'|'unsolvable'|'undecided'|'invalid'
---@alias puzzle.Brush 'wall'|'floor'|'box'|'goal'|'player'
---@alias puzzle.At { uri: string, position: lsp.Position, level?: integer }
---@alias puzzle.Move { step?: string, click?: puzzle.Cell }
---@alias puzzle.Solution { label: string, moves: string }
---@alias puzzle.Hint { moves: string, cell: puzzle.Cell, direction: string }

---@class puzzle.Frame
---@field width integer
---@field height integer
---@field rows? string[] Sokoban only.
---@field tiles? integer[] Tiles only.
---@field goal? integer[] Tiles only.

---@class puzzle.View
---@field uri string
---@field level integer
---@field levelCount integer
---@field title? string
---@field kind 'sokoban'|'sliding'
---@field range lsp.Range
---@field status puzzle.Status
---@field summary string
---@field problems { code: string, severity: string, message: string }[]
---@field blamed puzzle.Cell[]
---@field deadSquares puzzle.Cell[]
---@field board? puzzle.Frame
---@field playable boolean
---@field solutions puzzle.Solution[]

---@class puzzle.Played
---@field moves string
---@field board puzzle.Frame
---@field moveCount integer
---@field pushCount? integer
---@field solved boolean
---@field blocked? string
---@field dead? { message: string, cells: puzzle.Cell[] }

---@class puzzle.Continuation
---@field status puzzle.Status
---@field message string
---@field moves? string
---@field hint? puzzle.Hint
