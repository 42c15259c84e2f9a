-- Neovim gives every unnamed buffer the same URI, so the server may hold only one: the current.
local M = {}

---@param client vim.lsp.Client
---@param buffer integer
function M.take_turns(client, buffer)
  local function settle(is_current)
    if vim.api.nvim_buf_get_name(buffer) ~= '' or client:is_stopped() then
      return
    elseif is_current then
      vim.lsp.buf_attach_client(buffer, client.id)
    elseif vim.lsp.buf_is_attached(buffer, client.id) then
      vim.lsp.buf_detach_client(buffer, client.id)
    end
  end
  vim.api.nvim_create_autocmd({ 'BufEnter', 'BufLeave' }, {
    group = vim.api.nvim_create_augroup('foreword.unnamed.' .. buffer, {}),
    buffer = buffer,
    callback = function(event)
      settle(event.event == 'BufEnter')
    end,
  })
end

return M
