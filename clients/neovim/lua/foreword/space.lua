-- The space that a taken word brings. It is ours to take back until the writer types on.
local keys = require('foreword.keys')
local marks = require('foreword.marks')
local place = require('foreword.place')

local M = {}

local LINE_BREAKS = keys.set('<CR> <NL> <kEnter> <S-CR>')
local ESCAPE = vim.keycode('<Esc>')

---@type foreword.Place? Just after the space.
local held

--- Marks the space before the cursor, if there is one, as ours.
function M.hold()
  local here = place.here()
  held = vim.endswith(here.before, ' ') and here or nil
end

function M.release()
  held = nil
end

--- Removes our space if it still ends its line.
function M.sweep()
  local space = held
  held = nil
  local is_loaded = space and vim.api.nvim_buf_is_loaded(space.buffer)
  if not (is_loaded and vim.bo[space.buffer].modifiable) then
    return
  end
  local row = space.row - 1
  local line = vim.api.nvim_buf_get_lines(space.buffer, row, row + 1, false)[1] or ''
  if vim.endswith(line, vim.fn.matchstr(space.before, [[\S* $]])) then
    vim.api.nvim_buf_call(space.buffer, function()
      pcall(vim.cmd.undojoin) -- refused straight after an undo
      vim.api.nvim_buf_set_text(0, row, #line - 1, row, #line, {})
    end)
  end
end

--- Catches what no key shows: the arrows, the mouse, a mapping that adds a line by itself.
function M.follow_cursor()
  if held and held.row ~= vim.fn.line('.') then
    M.sweep()
  end
end

---@param key string
---@param here foreword.Place
local function replaces_space(key, here)
  if LINE_BREAKS[key] then
    -- In a menu of someone else's, Enter may be choosing the next word.
    return vim.fn.pumvisible() == 0 or vim.fn.complete_info({ 'selected' }).selected < 0
  end
  return key == ' ' or (key == ESCAPE and here.after == '') or marks.closes(key, here)
end

--- Takes the space back if `key` should stand in its place. A typed one is the writer's own.
---@param key string What is left of a typed key after mappings.
---@param can_wait boolean Whether the key can be pressed again without losing its turn.
---@return boolean is_pressed_again If so, the caller must drop this press.
function M.before_key(key, can_wait)
  local here = held
  if not (place.is_here(here) and replaces_space(key, here)) then
    return false
  end
  held = nil
  -- Before a word, the space moves behind the mark.
  local is_needed = here.after ~= '' and key ~= ' ' and not LINE_BREAKS[key]
  local rest = is_needed and ' ' .. keys.call(M.hold) or ''
  if can_wait then
    keys.press('<BS>' .. vim.fn.keytrans(key) .. rest) -- As keys, so that `.` repeats them.
  else
    vim.api.nvim_buf_set_text(0, here.row - 1, #here.before - 1, here.row - 1, #here.before, {})
    keys.press(rest)
  end
  return can_wait
end

return M
