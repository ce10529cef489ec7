-- The workbench's requests to the server. Actions run in order in a coroutine, so that a request
-- reads like a call.

---@class puzzle.Connection
---@field at puzzle.At
---@field buffer integer The buffer that holds the level.
---@field private client vim.lsp.Client
---@field private queue (async fun())[]
---@field private done fun(failure?: string)
local Connection = {}
Connection.__index = Connection

---@param client vim.lsp.Client
---@param at puzzle.At
---@param done fun(failure?: string) Called after each action.
---@return puzzle.Connection
function Connection.new(client, at, done)
  local buffer = vim.uri_to_bufnr(at.uri)
  return setmetatable(
    { client = client, at = at, buffer = buffer, queue = {}, done = done },
    Connection
  )
end

--- Queues an action, so that each key sees the position that the one before it left.
---@param action async fun()
function Connection:enqueue(action)
  table.insert(self.queue, action)
  -- An action stays in the queue until it ends, so a longer queue is already being worked through.
  if #self.queue > 1 then
    return
  end
  coroutine.wrap(function()
    while self.queue[1] do
      local succeeded, failure = pcall(self.queue[1])
      -- Drawing is left to the main loop: an error in it must not stop the queue.
      vim.schedule(function()
        self.done(not succeeded and tostring(failure) or nil)
      end)
      table.remove(self.queue, 1)
    end
  end)()
end

---@return boolean
function Connection:is_busy()
  return #self.queue > 0
end

--- JSON's null as nil, at any depth.
---@param value any
---@return any
local function without_nulls(value)
  if type(value) == 'table' then
    return vim.tbl_map(without_nulls, value)
  elseif value ~= vim.NIL then
    return value
  end
end

---@async
---@param method string
---@param params? table
---@return any
function Connection:request(method, params)
  local resume = coroutine.running()
  local name = 'puzzle-ls/' .. method --[[@as vim.lsp.protocol.Method.ClientToServer.Request]]
  local sent = not self.client:is_stopped()
    and self.client:request(name, vim.tbl_extend('force', self.at, params or {}), function(...)
      assert(coroutine.resume(resume, ...))
    end, self.buffer)
  if not sent then
    error('the server has stopped', 0)
  end
  local failure, result = coroutine.yield()
  if failure then
    error(failure.message, 0)
  end
  return without_nulls(result)
end

--- Runs one of the server's commands on the level. Its outcome comes as a change, or a message.
---@param name string
function Connection:execute(name)
  local command = { title = name, command = 'puzzle-ls.' .. name, arguments = { self.at } }
  self.client:exec_cmd(command --[[@as lsp.Command]], { bufnr = self.buffer })
end

--- Makes a request that answers with edits, and applies them as one step of the undo history.
---@async
---@param method string
---@param params table
---@return any
function Connection:edit(method, params)
  local tick = vim.b[self.buffer].changedtick
  local result = self:request(method, params)
  if #result.edits == 0 then
    return result
  elseif tick ~= vim.b[self.buffer].changedtick or not vim.bo[self.buffer].modifiable then
    error('nothing was written: the buffer is not modifiable, or has just changed', 0)
  end
  -- Setting 'undolevels' is the way to close an undo block (:help undo-close-block).
  self:in_buffer('let &l:undolevels = &l:undolevels')
  vim.lsp.util.apply_text_edits(result.edits, self.buffer, self.client.offset_encoding)
  return result
end

---@param command string
function Connection:in_buffer(command)
  vim.api.nvim_buf_call(self.buffer, function()
    vim.cmd(command)
  end)
end

return Connection
