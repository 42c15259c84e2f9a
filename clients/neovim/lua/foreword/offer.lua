-- The suggestions for where the cursor is: asking for them, showing them, and taking one.
local engines = require('foreword.engines')
local float = require('foreword.float')
local foreword = require('foreword')
local ghost = require('foreword.ghost')
local keys = require('foreword.keys')
local menu = require('foreword.menu')
local place = require('foreword.place')
local space = require('foreword.space')
local suggestions = require('foreword.suggestions')

local M = {}

local LONGEST_WAIT = 2000 -- ms

---@class foreword.Offer
---@field place foreword.Place
---@field found foreword.Suggestions? Nil until the server answers.
---@field follows_take boolean?

---@type foreword.Offer?
local offer

--- A macro would replay Tab as Tab, so nothing is offered while one is recorded or run.
local function is_writing()
  return vim.fn.mode() == 'i' and vim.fn.reg_recording() == '' and vim.fn.reg_executing() == ''
end

--- Whether the word before the cursor is on trial from one of Neovim's own completions.
local function is_choosing_elsewhere()
  local item = not menu.is_open() and vim.fn.complete_info({ 'completed' }).completed
  return item and item.word and vim.endswith(place.here().before, item.word)
end

---@return foreword.Suggestions?
local function current()
  local is_valid = offer and place.is_here(offer.place) and is_writing()
  return is_valid and not is_choosing_elsewhere() and offer.found or nil
end

--- While the menu is busy with the word before, the next list's first word stands in for the list.
---@param found foreword.Suggestions
local function ghost_of(found)
  if found.ghost then
    return not engines.has_ghost_text() and found.ghost or nil
  end
  local word = menu.is_entered() and menu.chosen() and found.words[1]
  if word and word.typed == '' then
    local settings = vim.lsp.config.foreword.settings
    return vim.tbl_get(settings, 'foreword', 'ghostText', 'enabled') ~= false and word or nil
  end
end

--- Brings the screen up to date. It is cheap, and changes nothing the second time.
function M.draw()
  local found = current() or { words = {} }
  local text = ghost_of(found)
  if text then
    ghost.show(text)
  else
    ghost.hide()
  end
  if menu.is_entered() or menu.shows(found.words) then
    float.hide()
  elseif #found.words == 0 then
    float.hide()
    menu.hide()
  elseif menu.is_harmless() then
    float.hide()
    menu.show(found.words)
  else
    menu.hide()
    float.show(found.words)
  end
end

--- Ghost text would count towards 'textwidth'. It comes back if the key changes nothing.
function M.before_key()
  if offer and offer.found then
    ghost.hide()
    vim.schedule(M.draw)
  end
end

--- Withdraws the suggestions until the text changes.
function M.withdraw()
  offer = { place = place.here(), found = { words = {} } }
  vim.schedule(M.draw) -- Windows are locked while 'omnifunc' runs.
end

function M.forget()
  offer = nil
  M.draw()
end

--- Asks for this place's suggestions. Indentation gets none, as Tab is wanted there.
function M.refresh()
  if offer and place.is_here(offer.place) then
    return M.draw()
  end
  local client, asked = foreword.client(0), { place = place.here() }
  offer = nil
  if client and is_writing() and asked.place.before:find('%S') then
    offer = asked
    suggestions.request(client, function(found)
      asked.found = found
      if offer == asked then
        M.draw()
      end
    end)
  end
  M.draw()
end

--- Call this when a suggestion has just gone into the text.
function M.after_take()
  space.hold()
  M.refresh()
  if offer then
    offer.follows_take = vim.endswith(offer.place.before, ' ')
  end
end

--- Straight after a taken word this waits for the answer, so that Tab, Tab, Tab writes the same
--- phrase at any speed.
---@return foreword.Suggestions?
local function awaited()
  local asked = offer
  if asked and asked.follows_take and place.is_here(asked.place) then
    vim.wait(LONGEST_WAIT, function()
      return asked.found ~= nil
    end, 1)
  end
  return current()
end

--- The keys that turn what was typed into `suggestion`.
---@param suggestion foreword.Suggestion
local function keys_for(suggestion)
  if vim.startswith(suggestion.text, suggestion.typed) then
    return keys.literal(suggestion.text:sub(#suggestion.typed + 1))
  end
  return ('<BS>'):rep(vim.fn.strchars(suggestion.typed, true)) .. keys.literal(suggestion.text)
end

--- Each is an undo step of its own.
---@param suggestion foreword.Suggestion?
---@return boolean is_taken
local function take(suggestion)
  if not suggestion then
    return false
  end
  offer = nil
  menu.hide()
  engines.close_menu()
  keys.press('<C-g>u' .. keys_for(suggestion) .. keys.call(M.after_take))
  return true
end

--- Takes the ghost text, or else the list's first word.
function M.take()
  local found = awaited()
  return take(found and (ghost_of(found) or found.words[1]))
end

--- Takes the ghost text up to the end of its first word, with the space if words bring one.
function M.take_word()
  local found = awaited()
  local whole = found and ghost_of(found)
  if not whole then
    return false
  end
  local space = whole.text:find(' ', #whole.typed + 2, true)
  local length = space and space - (vim.endswith(whole.text, ' ') and 0 or 1)
  return take(vim.tbl_extend('force', whole, { text = whole.text:sub(1, length) }))
end

--- Steps into the list, unless another engine has the key.
---@param key string CTRL-N or CTRL-P.
---@return boolean is_entered
function M.enter_list(key)
  local is_ours = not engines.name() and not menu.is_busy()
  local found = is_ours and awaited()
  if not (found and found.words[1]) then
    return false
  end
  menu.hide()
  float.hide()
  local enter = keys.call(function()
    menu.enter(found.words)
  end)
  keys.press('<C-g>u' .. enter .. vim.fn.keytrans(key))
  return true
end

return M
