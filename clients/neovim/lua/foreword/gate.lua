-- Keeps Foreword's words out of other completion menus until the writer asks for them. A menu that
-- they opened unasked would take the next Enter.
local engines = require('foreword.engines')
local keys = require('foreword.keys')
local place = require('foreword.place')

local M = {}

local COMPLETION = 'textDocument/completion'
-- Of Neovim's own keys, these start a completion; CTRL-O and CTRL-U do so after CTRL-X.
local COMPLETING_KEYS = keys.set('<C-n> <C-p> <C-o> <C-u>')
-- Mapped or not, these are no request for a menu, even where they change nothing.
local EDITING_KEYS =
  keys.set('<CR> <BS> <Del> <Up> <Down> <Left> <Right> <Home> <End> <C-e> <C-y> <C-w> <C-l>')

---@type table<vim.lsp.Client, function> Each guarded client's own `request`.
local direct = setmetatable({}, { __mode = 'k' })
---@type foreword.Place? Where the last key was typed, if it was one that may ask for a menu.
local asked_at

--- Call this for each key that the writer types in Insert mode, before it acts.
---@param typed string
---@param key string The first key that its mapping gives, if it has one.
function M.note_key(typed, key)
  local is_command = key ~= typed and not (keys.is_character(typed) or EDITING_KEYS[typed])
  asked_at = (is_command or COMPLETING_KEYS[key]) and place.here() or nil
end

--- Call this on leaving Insert mode: coming back to the same place asks for nothing.
function M.forget_key()
  asked_at = nil
end

--- The protocol cannot tell: plugins call their own requests "invoked" too. But a key that asks,
--- such as CTRL-Space or CTRL-X CTRL-O, leaves the text and the cursor as they were.
local function is_asked()
  return engines.was_asked() or place.is_here(asked_at)
end

--- Nothing would take back the space after a word that another menu inserted.
---@param result lsp.CompletionList?
local function drop_trailing_spaces(result)
  for _, item in ipairs(result and result.items or {}) do
    item.textEdit.newText = item.textEdit.newText:gsub(' $', '')
  end
end

--- Sends one of the plugin's own requests.
---@param client vim.lsp.Client
---@param method string
---@param params table
---@param handler lsp.Handler
function M.request(client, method, params, handler)
  return direct[client](client, method, params, handler)
end

---@param client vim.lsp.Client
---@param on_asked function Called when our words are on their way to another menu.
function M.guard(client, on_asked)
  if direct[client] then
    return
  end
  local request, supports_method = client.request, client.supports_method
  direct[client] = request

  function client.request(self, method, params, handler, buffer)
    if method ~= COMPLETION or not handler then
      return request(self, method, params, handler, buffer)
    elseif not is_asked() then
      -- Null, as blink.cmp would keep an empty list and show that when the writer does ask.
      local context = { method = method, client_id = self.id, bufnr = buffer, params = params }
      vim.schedule_wrap(handler)(nil, nil, context)
      return true
    end
    on_asked()
    local is_line_end = place.here().after == ''
    params = vim.tbl_extend('force', params, { context = { triggerKind = 1 } })
    -- The server knows that a list was asked for when the request is repeated.
    request(self, method, params, function() end, buffer)
    return request(self, method, params, function(failure, result, ...)
      if is_line_end then
        drop_trailing_spaces(result)
      end
      return handler(failure, result, ...)
    end, buffer)
  end

  -- 'autocomplete' comes through 'omnifunc', which replaces the menu even for an empty answer.
  function client.supports_method(self, method, ...)
    local is_automatic = method == COMPLETION and vim.o.autocomplete and vim.fn.mode() == 'i'
    return not (is_automatic and not is_asked()) and supports_method(self, method, ...)
  end
end

return M
