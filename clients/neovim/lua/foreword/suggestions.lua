-- Asks the server what may come next at the cursor.
local gate = require('foreword.gate')
local place = require('foreword.place')

local M = {}

---@class foreword.Suggestion
---@field label string
---@field typed string The letters before the cursor that `text` replaces.
---@field text string

---@class foreword.Suggestions
---@field ghost foreword.Suggestion?
---@field words foreword.Suggestion[]

--- Calls back once, with both kinds, so that Tab's meaning does not change between two answers.
---@param client vim.lsp.Client
---@param callback fun(suggestions: foreword.Suggestions)
function M.request(client, callback)
  local before, encoding = place.here().before, client.offset_encoding
  local found, awaited = { words = {} }, 0

  local function suggestion(label, text, range)
    local start = vim.str_byteindex(before, encoding, range.start.character, false)
    return { label = label, text = text, typed = before:sub(start + 1) }
  end

  local function ask(method, context, read)
    local params = vim.lsp.util.make_position_params(0, encoding)
    params.context = context
    local is_sent = gate.request(client, method, params, function(_, result)
      vim.iter(result and (result.items or result) or {}):each(read)
      awaited = awaited - 1
      if awaited == 0 then
        callback(found)
      end
    end)
    awaited = awaited + (is_sent and 1 or 0)
  end

  local protocol = vim.lsp.protocol
  local automatic = { triggerKind = protocol.InlineCompletionTriggerKind.Automatic }
  ask('textDocument/inlineCompletion', automatic, function(item)
    local ghost = suggestion(item.insertText, item.insertText, item.range)
    if vim.startswith(ghost.text, ghost.typed) and ghost.text:find('%S', #ghost.typed + 1) then
      found.ghost = found.ghost or ghost
    end
  end)
  if vim.g.foreword_list ~= false then
    local unasked = {
      triggerKind = protocol.CompletionTriggerKind.TriggerCharacter,
      triggerCharacter = vim.fn.matchstr(before, '.$'),
    }
    ask('textDocument/completion', unasked, function(item)
      table.insert(found.words, suggestion(item.label, item.textEdit.newText, item.textEdit.range))
    end)
  end
end

return M
