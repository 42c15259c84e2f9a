-- Attaching a server hands it CTRL-X CTRL-O. In HTML, that key should go on completing tags.
local M = {}

local TAGS, LSP = 'htmlcomplete#CompleteTags', 'v:lua.vim.lsp.omnifunc'

--- Call this when any server has attached to `buffer`.
---@param buffer integer
function M.keep_tags(buffer)
  local options = vim.bo[buffer]
  if options.filetype ~= 'html' or not require('foreword').client(buffer) then
    return
  end
  local has_other = vim.iter(vim.lsp.get_clients({ bufnr = buffer })):any(function(client)
    return client.name ~= 'foreword' and client:supports_method('textDocument/completion')
  end)
  if options.omnifunc == (has_other and TAGS or LSP) then
    options.omnifunc = has_other and LSP or TAGS
  end
end

return M
