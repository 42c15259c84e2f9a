-- Borrows insert-mode keys for as long as a suggestion shows, and only those nobody has mapped.
local M = {}

local MARK = 'Foreword: '

---@param key string
local function is_ours(key)
  return vim.startswith(vim.fn.maparg(key, 'i', false, true).desc or '', MARK)
end

--- Neovim's own <Tab> mapping, which only acts inside a snippet, does not count as the user's.
---@param key string
function M.is_free(key)
  local mapping = vim.fn.maparg(key, 'i', false, true)
  local is_stock = vim.startswith(mapping.desc or '', 'vim.snippet.jump')
  return vim.tbl_isempty(mapping) or is_ours(key) or (is_stock and not vim.snippet.active())
end

--- Types `text` ahead of any keys that are waiting, so that undo, `.` and 'textwidth' all apply.
---@param text string
function M.type(text)
  vim.api.nvim_feedkeys(text, 'in', true)
end

---@param keys string In <> notation.
function M.press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'in', false)
end

--- Maps `key` to `action`, which returns whether it used the key. If not, the key acts as usual.
---@param key string
---@param purpose string
---@param action fun(): boolean
function M.borrow(key, purpose, action)
  if M.is_free(key) then
    vim.keymap.set('i', key, function()
      if not action() then
        M.press(key)
      end
    end, { buffer = true, desc = MARK .. purpose })
  end
end

---@param key string
function M.give_back(key)
  if is_ours(key) then
    vim.keymap.del('i', key, { buffer = true })
  end
end

return M
