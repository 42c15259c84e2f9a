-- Shows what an edit would change, and asks whether to make it.
local M = {}

local SPARE_LINES = 6 -- for the question, so that the prompt needs no scrolling

--- `text` on one line, in at most `width` cells.
local function fitted(text, width)
  local line = vim.fn.strtrans((text:gsub('[%s%z]+', ' ')))
  if vim.fn.strwidth(line) <= width then
    return line
  end
  line = vim.fn.strcharpart(line, 0, width - 1)
  while vim.fn.strwidth(line) >= width do
    line = vim.fn.slice(line, 0, -1)
  end
  return line .. '…'
end

--- As "2: 020 7946 0000 → [phone 1]".
---@param edit lsp.TextEdit
local function describe(edit, buffer, encoding)
  local first, last = edit.range.start, edit.range['end']
  local lines = vim.api.nvim_buf_get_lines(buffer, first.line, last.line + 1, false)
  lines[last.line - first.line + 1] = lines[last.line - first.line + 1] or ''
  lines[#lines] = lines[#lines]:sub(1, vim.str_byteindex(lines[#lines], encoding, last.character))
  lines[1] = lines[1]:sub(vim.str_byteindex(lines[1], encoding, first.character) + 1)
  local width = math.max(math.floor(vim.o.columns / 2) - 8, 8)
  local old = fitted(table.concat(lines, ' '), width)
  local new = fitted(edit.newText, width)
  return ('%d: %s → %s'):format(first.line + 1, old, new)
end

---@param question string
---@param edits lsp.TextEdit[]
---@param buffer integer
---@param encoding string
---@return boolean
function M.ask(question, edits, buffer, encoding)
  local shown = math.min(#edits, math.max(vim.o.lines - SPARE_LINES, 1))
  local rows = {}
  for index = 1, shown do
    rows[index] = describe(edits[index], buffer, encoding)
  end
  if shown < #edits then
    table.insert(rows, ('and more, from line %d on'):format(edits[shown + 1].range.start.line + 1))
  end
  table.insert(rows, question .. '?')
  -- CTRL-C raises an error.
  local ok, choice = pcall(vim.fn.confirm, table.concat(rows, '\n'), '&Yes\n&No', 1, 'Question')
  return ok and choice == 1
end

return M
