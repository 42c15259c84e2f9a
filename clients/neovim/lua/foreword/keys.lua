-- Which keys accept a suggestion, and typing on the writer's behalf. No key is ever mapped: other
-- plugins wrap the mappings that they find, and would keep ours.
local engines = require('foreword.engines')

local M = {}

local ACCEPT_KEYS = { '<Tab>', '<C-l>' }

--- Neovim and blink.cmp map <Tab> to jump in snippets, which leaves it free everywhere else.
---@param key string In <> notation.
local function is_free(key)
  local mapping = vim.fn.maparg(key, 'i', false, true)
  if engines.claims(key) then
    return false
  end
  return vim.tbl_isempty(mapping)
    or mapping.desc == 'blink.cmp'
    or vim.startswith(mapping.desc or '', 'vim.snippet.jump')
end

function M.has_own_accept_key()
  return vim.fn.hasmapto('<Plug>(foreword-accept)', 'i') == 1
end

--- The default keys that nobody has another use for, in <> notation.
---@return string[]
function M.accept_keys()
  return M.has_own_accept_key() and {} or vim.tbl_filter(is_free, ACCEPT_KEYS)
end

---@param key string As vim.on_key() gives it.
function M.accepts(key)
  local name = vim.iter(ACCEPT_KEYS):find(function(name)
    return vim.keycode(name) == key
  end)
  return name ~= nil and vim.list_contains(M.accept_keys(), name)
end

--- A set of keys as vim.on_key() gives them.
---@param names string In <> notation, with spaces between.
---@return table<string, true>
function M.set(names)
  local set = {}
  for name in names:gmatch('%S+') do
    set[vim.keycode(name)] = true
  end
  return set
end

--- Whether `key` is text, and not a control or special key.
---@param key string As vim.on_key() gives it.
function M.is_character(key)
  return not key:find('^[%c\128]')
end

--- `text` in <> notation.
---@param text string
function M.literal(text)
  return (text:gsub('<', '<lt>'))
end

---@type function?
local continuation

--- The key, in <> notation, that calls `callback` when its turn comes. One can wait at a time.
---@param callback function
function M.call(callback)
  continuation = callback
  return "<Cmd>lua require('foreword.keys').resume()<CR>"
end

function M.resume()
  local callback = continuation
  continuation = nil
  if callback then
    callback()
  end
end

--- Presses `keys` ahead of any that are waiting, so that undo, `.` and 'textwidth' all apply, but
--- mappings and abbreviations do not.
---@param keys string In <> notation.
function M.press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'in', false)
end

return M
