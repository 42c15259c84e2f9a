-- Follows the writer's typing in one buffer, and asks for ghost text and the list.
local foreword = require('foreword')
local ghost = require('foreword.ghost')
local list = require('foreword.list')

local M = {}

--- A macro would replay Tab as Tab, so nothing is offered while one is recorded.
local function is_writing(buffer)
  return vim.api.nvim_get_current_buf() == buffer
    and vim.fn.mode() == 'i'
    and vim.fn.reg_recording() == ''
end

---@param client vim.lsp.Client
---@param buffer integer
function M.attach(client, buffer)
  -- Where the user has Neovim's ghost text on for another server, ours would show twice.
  vim.lsp.inline_completion.enable(false, { client_id = client.id })

  local last_typed ---@type string?
  local function suggest()
    local character, attached = last_typed, foreword.client(buffer)
    last_typed = nil
    if character and attached and is_writing(buffer) then
      ghost.request(attached)
      list.request(attached, character)
    end
  end

  local group = vim.api.nvim_create_augroup('foreword.typing.' .. buffer, {})
  local function on(events, callback)
    vim.api.nvim_create_autocmd(events, { group = group, buffer = buffer, callback = callback })
  end
  on('InsertCharPre', function()
    last_typed = vim.v.char
    ghost.hide()
    vim.schedule(suggest)
  end)
  on({ 'CursorMovedI', 'TextChangedI', 'TextChangedP' }, ghost.follow_cursor)
  -- Unlike InsertLeave, ModeChanged also sees CTRL-C.
  on({ 'ModeChanged', 'BufLeave' }, function(event)
    if event.event == 'BufLeave' or vim.fn.mode() ~= 'i' then
      ghost.hide()
      list.give_back_keys()
    end
  end)
end

return M
