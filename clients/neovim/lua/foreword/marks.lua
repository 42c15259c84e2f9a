-- Which marks close up to the word before them.
local M = {}

local CLOSING = { '.', ',', ';', ':', '!', '?', ')', ']', '}', '”', '’', '»', '…' }
local SYMMETRIC = { '"', "'", '*', '_' }
local LONGEST_PARAGRAPH = 50 -- lines

--- The paragraph up to the cursor, since a quotation may have opened on an earlier line.
---@param place foreword.Place
local function paragraph(place)
  local first = math.max(place.row - 1 - LONGEST_PARAGRAPH, 0)
  local lines = vim.api.nvim_buf_get_lines(place.buffer, first, place.row - 1, false)
  local text = place.before
  for index = #lines, 1, -1 do
    if not lines[index]:find('%S') then
      break
    end
    text = lines[index] .. ' ' .. text
  end
  return text
end

local function is_letter(character)
  return character ~= '_' and vim.fn.charclass(character) == 2
end

--- Whether more of `mark` have opened than closed. One inside a word (don't, snake_case) or between
--- spaces (a bullet, 2 * 3) does neither.
---@param mark string
---@param text string
local function is_open(mark, text)
  text = ' ' .. text .. ' '
  local depth = 0
  for first, past in text:gmatch('()' .. vim.pesc(mark) .. '+()') do
    local left = text:sub(first - 1 + vim.str_utf_start(text, first - 1), first - 1)
    local right = text:sub(past, past + vim.str_utf_end(text, past))
    local can_open = not is_letter(left) and not right:find('%s')
    local can_close = not is_letter(right) and not left:find('%s')
    if can_close and (depth > 0 or not can_open) then
      depth = math.max(depth - (past - first), 0)
    elseif can_open and left ~= '\\' then
      depth = depth + past - first
    end
  end
  return depth > 0
end

---@param character string
---@param place foreword.Place Where it is typed.
function M.closes(character, place)
  return vim.list_contains(CLOSING, character)
    or (vim.list_contains(SYMMETRIC, character) and is_open(character, paragraph(place)))
end

return M
