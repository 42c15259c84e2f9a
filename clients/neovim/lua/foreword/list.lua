-- Opens Neovim's own completion menu as the writer types, without taking any key from them.
local keys = require('foreword.keys')

local M = {}

-- Keys to which an open menu gives another meaning.
local MENU_KEYS = { '<Up>', '<Down>', '<PageUp>', '<PageDown>', '<C-e>', '<C-y>' }
local ENGINES =
  { ['blink.cmp'] = 'blink.cmp', ['cmp'] = 'nvim-cmp', ['mini.completion'] = 'mini.completion' }

--- Whatever shows completions in our place. Asked at each key, since such plugins load late.
---@return string?
function M.other_engine()
  for module, name in pairs(ENGINES) do
    if package.loaded[module] then
      return name
    end
  end
  return vim.o.autocomplete and "the 'autocomplete' option" or nil
end

--- Without `noselect`, opening the menu would write its first word into the text.
local function keep_text_intact()
  vim.opt_local.completeopt = vim.list_extend(
    { 'menuone', 'noselect' },
    vim.tbl_filter(function(flag)
      return flag == 'fuzzy' or flag == 'popup'
    end, vim.opt.completeopt:get())
  )
end

--- Until the writer steps into the menu with CTRL-N, its keys act on the text.
local function free_keys()
  for _, key in ipairs(MENU_KEYS) do
    keys.borrow(key, 'move past the menu', function()
      local menu = vim.fn.complete_info({ 'mode', 'pum_visible', 'selected' })
      local is_untouched = menu.mode == 'eval' and menu.pum_visible == 1 and menu.selected == -1
      if is_untouched then
        keys.press('<C-e>' .. key)
      end
      return is_untouched
    end)
  end
end

--- Closing a menu wraps the line, which a space alone would not: Enter would then break it twice.
local function is_past_margin()
  local width = vim.bo.textwidth
  return width > 0 and vim.bo.formatoptions:find('[tc]') and vim.fn.virtcol('.') > width + 1
end

function M.give_back_keys()
  vim.iter(MENU_KEYS):each(keys.give_back)
end

---@param client vim.lsp.Client
---@param character string The one just typed.
function M.request(client, character)
  local mode = vim.fn.complete_info({ 'mode' }).mode
  local writer_is_completing = mode ~= '' and mode ~= 'eval'
  if vim.g.foreword_list == false or M.other_engine() or writer_is_completing then
    return
  elseif character == ' ' and is_past_margin() then
    return
  end
  vim.lsp.completion.enable(true, client.id, 0, {
    convert = function(item)
      local is_word = not item.kind or item.kind == vim.lsp.protocol.CompletionItemKind.Text
      return is_word and { kind = '' } or {}
    end,
  })
  keep_text_intact()
  free_keys()
  vim.lsp.completion.get({
    ctx = {
      triggerKind = vim.lsp.protocol.CompletionTriggerKind.TriggerCharacter,
      triggerCharacter = character,
    },
  })
end

return M
