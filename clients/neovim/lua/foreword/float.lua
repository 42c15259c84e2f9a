-- Draws the list in a floating window, which looks like the popup menu but changes no key.
local engines = require('foreword.engines')

local M = {}

local BELOW_MENUS = 45 -- a z-index under that of other plugins' windows

---@type integer?, integer?, table?
local buffer, window, drawn

local function is_open()
  return window ~= nil and vim.api.nvim_win_is_valid(window)
end

function M.hide()
  if is_open() then
    pcall(vim.api.nvim_win_close, window, true) -- Under |textlock|, the next call does it.
  end
end

--- Under the word that is being typed, or over it at the foot of the screen, or beside a menu.
---@param lines string[]
---@param typed string
---@return vim.api.keyset.win_config
local function layout(lines, typed)
  local width = math.max(vim.o.pumwidth, unpack(vim.tbl_map(vim.api.nvim_strwidth, lines)))
  local top, left = unpack(vim.api.nvim_win_get_position(0))
  local row = top + vim.fn.getwininfo(vim.fn.win_getid())[1].winbar + vim.fn.winline() - 1
  local column = left + vim.fn.wincol() - vim.api.nvim_strwidth(typed) - 2
  local menu = engines.menu_columns()
  if menu then
    column = menu.right + width <= vim.o.columns and menu.right or menu.left - width
  end
  local fits_below = row + #lines < vim.o.lines - vim.o.cmdheight or row < #lines
  return {
    relative = 'editor',
    row = fits_below and row + 1 or row - #lines,
    col = math.max(column, 0),
    width = width,
    height = #lines,
    style = 'minimal',
    border = 'none',
    focusable = false,
    zindex = BELOW_MENUS,
  }
end

---@param words foreword.Suggestion[]
function M.show(words)
  local lines = vim.tbl_map(function(word)
    return (' %s '):format(word.label)
  end, words)
  local config = layout(lines, words[1].typed)
  if is_open() and vim.deep_equal(drawn, { lines, config }) then
    return
  end
  drawn = vim.deepcopy({ lines, config })
  if not (buffer and vim.api.nvim_buf_is_loaded(buffer)) then
    buffer = vim.api.nvim_create_buf(false, true)
    vim.bo[buffer].undolevels = -1
    vim.bo[buffer].filetype = 'foreword-list'
  end
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
  if is_open() then
    vim.api.nvim_win_set_config(window, config)
  else
    config.noautocmd = true
    window = vim.api.nvim_open_win(buffer, false, config)
    vim.wo[window][0].winhighlight = 'NormalFloat:Pmenu,Search:None'
    vim.wo[window][0].winblend = vim.o.pumblend
    vim.wo[window][0].wrap = false
  end
end

return M
