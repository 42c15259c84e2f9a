-- Follows the writer's keys and edits in prose buffers, and passes them to the parts concerned.
local gate = require('foreword.gate')
local keys = require('foreword.keys')
local menu = require('foreword.menu')
local offer = require('foreword.offer')
local place = require('foreword.place')
local space = require('foreword.space')

local M = {}

local NAMESPACE = vim.api.nvim_create_namespace('foreword.typing')
local DISCARD = ''
local CTRL_C, CTRL_G, CTRL_R = vim.keycode('<C-c>'), vim.keycode('<C-g>'), vim.keycode('<C-r>')
local CTRL_RIGHT = vim.keycode('<C-Right>')
-- The key after one of these is its argument.
local PREFIXES = keys.set('<C-v> <C-q> <C-k> <C-r> <C-x> <C-g> <C-\\>')
-- What these insert goes ahead of any key that we press.
local INSERTERS = keys.set('<C-r> <C-a> <C-@>')
local LITERALS = keys.set('<C-v> <C-q> <C-k>')

---@type table<integer, true>
local watched = {}
-- The last key that the writer typed, and what its mapping has done so far.
local stroke = { typed = '', previous = '', is_inserting = false }

--- Returns whether `key` took a suggestion or stepped into the list.
local function acts_on_offer(key)
  if menu.STEP_KEYS[key] then
    return offer.enter_list(key)
  end
  -- In front of other words, it moves the cursor as ever.
  if key == CTRL_RIGHT and key == stroke.typed and not place.here().after:find('[%w\128-\255]') then
    return offer.take_word()
  end
  return key == stroke.typed and keys.accepts(key) and offer.take()
end

--- Returns whether `key` will be pressed again, after the space has gone.
local function acts_on_space(key)
  -- Text from a register is not typing, unless a mapping sends the typed key that way.
  local is_typing = not stroke.is_inserting or key == stroke.typed
  if is_typing and space.before_key(key, not stroke.is_inserting) then
    return true
  elseif key == CTRL_C then
    space.sweep()
  elseif LITERALS[key] or INSERTERS[stroke.typed] or keys.is_character(key) then
    space.release()
  end
  return false
end

--- Sees each key after mappings and before it acts, even in the middle of a burst.
---@param key string
---@param typed string Empty for all but the first key of a mapping.
---@return string?
local function on_key(key, typed)
  if not watched[vim.api.nvim_get_current_buf()] or vim.fn.mode() ~= 'i' then
    return
  end
  offer.before_key()
  local previous = stroke.previous
  if typed ~= '' then
    -- A mapping that gave no keys leaves its own in front of the next one.
    stroke = { typed = vim.endswith(typed, key) and key or typed, is_inserting = false }
    gate.note_key(stroke.typed, key)
  end
  local is_argument = PREFIXES[previous]
  stroke.previous = is_argument and previous ~= CTRL_R and '' or key
  stroke.is_inserting = stroke.is_inserting or INSERTERS[key] or false
  if is_argument then
    return
  elseif menu.wants(key) then
    return space.release()
  elseif menu.awaits_confirmation() and keys.accepts(key) then
    keys.press('<C-y>')
    return DISCARD
  end

  space.follow_cursor()
  if menu.is_entered() then
    menu.hide()
  end
  if typed ~= '' and acts_on_offer(key) then
    return DISCARD
  end
  menu.make_way(key)

  if PREFIXES[key] and key ~= CTRL_G and typed ~= '' then
    offer.withdraw()
  end
  return acts_on_space(key) and DISCARD or nil
end

local function on_complete_done()
  local chosen = menu.chosen(vim.v.completed_item)
  menu.finish()
  if chosen and vim.endswith(place.here().before, chosen) then
    offer.after_take()
  end
end

---@param client vim.lsp.Client
function M.guard(client)
  gate.guard(client, offer.withdraw)
end

---@param client vim.lsp.Client
---@param buffer integer
function M.attach(client, buffer)
  -- Where the user has Neovim's ghost text on for another server, ours would show twice.
  vim.lsp.inline_completion.enable(false, { client_id = client.id })
  watched[buffer] = true

  local group = vim.api.nvim_create_augroup('foreword.typing.' .. buffer, {})
  local function on(events, callback)
    vim.api.nvim_create_autocmd(events, { group = group, buffer = buffer, callback = callback })
  end
  local function listen()
    stroke = { typed = '', previous = '', is_inserting = false }
    vim.on_key(on_key, NAMESPACE) -- Neovim drops a listener that CTRL-C has interrupted.
  end
  listen()
  on('InsertEnter', listen)
  on({ 'TextChangedI', 'TextChangedP' }, offer.refresh)
  on('CursorMovedI', function()
    space.follow_cursor()
    offer.draw()
  end)
  -- Other menus come and go, and the window scrolls.
  on('SafeState', offer.draw)
  on('CompleteChanged', function()
    vim.schedule(offer.draw)
  end)
  on('CompleteDone', on_complete_done)
  on('InsertLeave', function()
    if vim.fn.mode(1) == 'n' then -- and not CTRL-O, after which the writer goes on
      space.sweep()
    end
  end)
  -- Unlike InsertLeave, ModeChanged also sees CTRL-C.
  on('ModeChanged', function()
    if vim.fn.mode() ~= 'i' then
      gate.forget_key()
      menu.finish()
      offer.forget()
    end
  end)
  on('BufLeave', function()
    space.sweep()
    offer.forget()
  end)
  -- The writer may have started before the server did.
  if buffer == vim.api.nvim_get_current_buf() and vim.bo.modified then
    offer.refresh()
  end
end

return M
