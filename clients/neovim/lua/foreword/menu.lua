-- Shows the list in Neovim's popup menu, and closes that before a key can act on it.
local engines = require('foreword.engines')
local keys = require('foreword.keys')
local place = require('foreword.place')

local M = {}

local MARK = 'foreword'
M.STEP_KEYS = keys.set('<C-n> <C-p>')
local MENU_KEYS = keys.set('<C-n> <C-p> <Up> <Down> <PageUp> <PageDown> <C-e> <C-y>')
local TAB_KEYS = keys.set('<Tab> <S-Tab>')
local CTRL_E = vim.keycode('<C-e>')

--- From opening until Neovim leaves completion mode, which outlasts the menu by a key.
---@type { buffer: integer, completeopt: string, words: table, is_entered: boolean }?
local session
local is_replacing = false

--- An expression mapping can see the menu before we can close it. On Tab, that is how many people
--- step into a menu. The menu would also overrule a mapping of CTRL-N or CTRL-P.
local function is_affected(mapping)
  local key = vim.keycode(mapping.lhs)
  return M.STEP_KEYS[key] or (mapping.expr == 1 and not TAB_KEYS[key])
end

--- Ending a completion wraps and indents the line, where the same key alone might not.
local function would_reformat()
  local width = vim.bo.textwidth
  local is_long = width > 0 and vim.fn.virtcol('$') > width
  local indents = vim.bo.cindent or (vim.bo.indentexpr ~= '' and vim.bo.indentkeys:find('='))
  return is_long or indents or vim.bo.wrapmargin > 0 or vim.bo.formatoptions:find('a')
end

--- Whether a completion that is not ours is under way.
function M.is_busy()
  return session == nil and vim.fn.complete_info({ 'mode' }).mode ~= ''
end

--- Whether the menu can open unasked, and still leave every key its meaning.
function M.is_harmless()
  return not engines.name()
    and #vim.lsp.get_clients({ bufnr = 0, method = 'textDocument/completion' }) <= 1
    and not M.is_busy()
    and not would_reformat()
    and not vim.iter(vim.api.nvim_get_keymap('i')):any(is_affected)
    and not vim.iter(vim.api.nvim_buf_get_keymap(0, 'i')):any(is_affected)
end

function M.is_open()
  return session ~= nil and vim.fn.pumvisible() == 1
end

---@param words foreword.Suggestion[]
function M.shows(words)
  return M.is_open() and session.words == words
end

--- Whether the writer has stepped into the menu, whose keys then work as in any other.
function M.is_entered()
  return M.is_open() and session.is_entered
end

--- The text of the selected word, if it is ours.
---@param item? table A |complete-items| entry; by default the menu's selection.
---@return string?
function M.chosen(item)
  item = item or vim.fn.complete_info({ 'completed' }).completed
  return item and item.user_data == MARK and item.word or nil
end

local function complete(column, items)
  is_replacing = true
  local ok, failure = pcall(vim.fn.complete, column, items)
  is_replacing = false
  assert(ok, failure)
end

--- Call this at CompleteDone, and on leaving Insert mode.
function M.finish()
  if session and not is_replacing then
    if vim.api.nvim_buf_is_valid(session.buffer) then
      vim.bo[session.buffer].completeopt = session.completeopt
    end
    session = nil
  end
end

---@param words foreword.Suggestion[]
function M.show(words)
  session = session
    or { buffer = vim.api.nvim_get_current_buf(), completeopt = vim.bo.completeopt }
  session.words, session.is_entered = words, false
  -- Without `noselect`, opening the menu would write its first word into the text.
  vim.bo.completeopt = 'menuone,noselect'
  local items = vim.tbl_map(function(word)
    return { word = word.text, abbr = word.label, user_data = MARK, equal = 1, dup = 1 }
  end, words)
  complete(vim.fn.col('.') - #words[1].typed, items)
end

--- Opens the menu for the writer to choose from.
---@param words foreword.Suggestion[]
function M.enter(words)
  M.show(words)
  session.is_entered = true
end

--- Leaves the text as it is.
function M.hide()
  if M.is_open() then
    complete(vim.fn.col('.'), {})
  end
end

--- Whether a word is selected and not yet in the text, as the arrows leave it.
function M.awaits_confirmation()
  local chosen = M.is_entered() and M.chosen()
  return chosen and not vim.endswith(place.here().before, chosen) or false
end

--- Whether the menu is to have `key`: only once the writer has stepped in.
---@param key string
function M.wants(key)
  return M.is_entered() and (MENU_KEYS[key] or (key == '\r' and M.awaits_confirmation()))
end

--- Lets `key` act as if there had been no menu.
---@param key string
function M.make_way(key)
  if session then
    -- Even with the menu hidden: text may have been pasted since, which CTRL-E would remove.
    complete(vim.fn.col('.'), {})
    if key == CTRL_E then
      keys.press('<C-e>') -- The first only ends completion mode.
    end
  end
end

return M
