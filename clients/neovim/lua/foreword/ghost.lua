-- Draws ghost text. vim.lsp.inline_completion waits for a pause of 200 ms, longer than a typist
-- leaves between keys, and meanwhile offers the old text.
local M = {}

local NAMESPACE = vim.api.nvim_create_namespace('foreword.ghost')

---@type integer? The buffer that shows it.
local shown_in

function M.hide()
  if shown_in and vim.api.nvim_buf_is_valid(shown_in) then
    vim.api.nvim_buf_clear_namespace(shown_in, NAMESPACE, 0, -1)
  end
  shown_in = nil
end

---@param suggestion foreword.Suggestion
function M.show(suggestion)
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  shown_in = vim.api.nvim_get_current_buf()
  vim.api.nvim_buf_set_extmark(shown_in, NAMESPACE, row - 1, column, {
    id = 1,
    virt_text = { { suggestion.text:sub(#suggestion.typed + 1), 'ComplHint' } },
    virt_text_pos = 'inline',
    hl_mode = 'combine',
  })
end

return M
