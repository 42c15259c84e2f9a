-- What we need to know about other completion engines. Asked anew each time, as they load late.
local M = {}

local PLUGINS =
  { ['blink.cmp'] = 'blink.cmp', ['cmp'] = 'nvim-cmp', ['mini.completion'] = 'mini.completion' }
local MENU_FILETYPES = { 'blink-cmp-menu', 'cmp_menu' }
local BLINK_PASSES_ON = { 'snippet_forward', 'snippet_backward', 'fallback' }

--- Calls `read` with a plugin's module if that is loaded. Their insides may change, so an error
--- counts as no answer.
---@generic T
---@param module string
---@param read fun(module: table): T
---@return T?
local function consult(module, read)
  if package.loaded[module] then
    local ok, answer = pcall(read, package.loaded[module])
    return ok and answer or nil
  end
end

--- Whatever opens a completion menu of its own as the writer types.
---@return string?
function M.name()
  for module, name in pairs(PLUGINS) do
    if package.loaded[module] then
      return name
    end
  end
  return vim.o.autocomplete and "the 'autocomplete' option" or nil
end

--- Loads the plugins that a plugin manager holds back until the first insertion.
function M.load()
  pcall(require, 'blink.cmp')
  pcall(require, 'cmp')
end

--- Whether a plugin's settings give `key` a use, though it may not have mapped the key yet.
---@param key string In <> notation.
function M.claims(key)
  local function is_key(name)
    return vim.keycode(name) == vim.keycode(key)
  end
  return consult('blink.cmp', function()
    local keymap = require('blink.cmp.config').keymap
    for name, commands in pairs(require('blink.cmp.keymap').get_mappings(keymap, 'default')) do
      if is_key(name) then
        return vim.iter(commands):any(function(command)
          return not vim.list_contains(BLINK_PASSES_ON, command)
        end)
      end
    end
  end) or consult('cmp', function(cmp)
    return vim.iter(pairs(cmp.get_config().mapping)):any(function(name, modes)
      return is_key(name) and modes.i ~= nil
    end)
  end) or false
end

--- Whether a plugin says that the writer opened its menu by hand.
function M.was_asked()
  return consult('blink.cmp.completion.trigger', function(trigger)
    return trigger.context.trigger.kind == 'manual'
      or trigger.context.trigger.initial_kind == 'manual'
  end) or consult('cmp', function(cmp)
    return cmp.core.context:get_reason() == cmp.ContextReason.Manual
  end) or false
end

--- Whether a plugin shows ghost text of its own, which ours would run into.
function M.has_ghost_text()
  return consult('blink.cmp', function(blink)
    return blink.is_ghost_text_visible()
  end) or false
end

--- The screen columns, from 0, that an open completion menu covers.
---@return { left: integer, right: integer }? columns `right` is the first one past it.
function M.menu_columns()
  local popup = vim.fn.pum_getpos()
  if popup.col then
    return { left = popup.col - 1, right = popup.col + popup.width + 1 }
  end
  for _, window in ipairs(vim.api.nvim_tabpage_list_wins(0)) do
    if vim.list_contains(MENU_FILETYPES, vim.bo[vim.api.nvim_win_get_buf(window)].filetype) then
      local left = vim.api.nvim_win_get_position(window)[2]
      local border = 2
      return { left = left, right = left + vim.api.nvim_win_get_width(window) + border }
    end
  end
end

--- Closes a plugin's menu now. It would close a moment later, and meanwhile still take Enter.
function M.close_menu()
  consult('blink.cmp.completion.trigger', function(trigger)
    trigger.hide()
  end)
  consult('cmp', function(cmp)
    cmp.close()
  end)
end

return M
