-- Where the writer is. A suggestion or a space belongs to one place, and lapses anywhere else.
local M = {}

--- The line's text stands in for b:changedtick, which completion menus raise without any change.
---@class foreword.Place
---@field buffer integer
---@field row integer From 1.
---@field before string The line up to the cursor.
---@field after string The rest of it.

---@return foreword.Place
function M.here()
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  local line = vim.api.nvim_get_current_line()
  return {
    buffer = vim.api.nvim_get_current_buf(),
    row = row,
    before = line:sub(1, column),
    after = line:sub(column + 1),
  }
end

---@param place foreword.Place?
function M.is_here(place)
  return place ~= nil and vim.deep_equal(place, M.here())
end

return M
