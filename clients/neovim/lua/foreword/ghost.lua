-- Ghost text. vim.lsp.inline_completion waits for a pause of 200 ms, longer than a typist leaves
-- between keys, and meanwhile offers the old text; this asks at each key and drops stale answers.
local keys = require('foreword.keys')

local M = {}

local NAMESPACE = vim.api.nvim_create_namespace('foreword.ghost')
local ACCEPT_KEYS = { '<Tab>', '<C-l>' }

---@type { text: string, place: integer[], key: string? }?
local shown

--- Differs as soon as the buffer, its text or the cursor does.
local function place()
  return {
    vim.api.nvim_get_current_buf(),
    vim.b.changedtick,
    unpack(vim.api.nvim_win_get_cursor(0)),
  }
end

local function is_still(earlier)
  return vim.deep_equal(earlier, place()) and vim.startswith(vim.fn.mode(), 'i')
end

--- The first default key that the user has not mapped.
---@return string?
function M.accept_key()
  if vim.fn.hasmapto('<Plug>(foreword-accept)', 'i') == 0 then
    return vim.iter(ACCEPT_KEYS):find(keys.is_free)
  end
end

function M.hide()
  if shown then
    vim.api.nvim_buf_clear_namespace(0, NAMESPACE, 0, -1)
    if shown.key then
      keys.give_back(shown.key)
    end
    shown = nil
  end
end

---@return boolean accepted
function M.accept()
  local text = shown and is_still(shown.place) and shown.text
  M.hide()
  if text then
    keys.type(text)
  end
  return not not text
end

--- What `item` adds to the text before the cursor.
---@param item lsp.InlineCompletionItem
---@param encoding string
---@return string?
local function remainder(item, encoding)
  local line, column = vim.api.nvim_get_current_line(), vim.api.nvim_win_get_cursor(0)[2]
  local start = item.range and vim.str_byteindex(line, encoding, item.range.start.character, false)
  local typed = line:sub((start or column) + 1, column)
  if vim.startswith(item.insertText, typed) and #item.insertText > #typed then
    return item.insertText:sub(#typed + 1)
  end
end

local function show(text)
  M.hide()
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  vim.api.nvim_buf_set_extmark(0, NAMESPACE, row - 1, column, {
    virt_text = { { text, 'ComplHint' } },
    virt_text_pos = 'inline',
    hl_mode = 'combine',
  })
  shown = { text = text, place = place(), key = M.accept_key() }
  if shown.key then
    keys.borrow(shown.key, 'accept the ghost text', M.accept)
  end
end

--- Hides ghost text that the cursor has left behind.
function M.follow_cursor()
  if shown and not is_still(shown.place) then
    M.hide()
  end
end

---@param client vim.lsp.Client
function M.request(client)
  local asked_at = place()
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  params.context = { triggerKind = vim.lsp.protocol.InlineCompletionTriggerKind.Automatic }
  client:request('textDocument/inlineCompletion', params, function(_, result)
    if is_still(asked_at) then
      local item = result and (result.items or result)[1]
      local text = item and remainder(item, client.offset_encoding)
      if text then
        show(text)
      end
    end
  end)
end

return M
