-- Applies the server's edits. Neovim's own handler reports success for an outdated edit that it
-- skipped or that the user declined, and takes an unnamed buffer's URI for a new file.
local M = {}

---@param client_id integer
---@param uri string
---@return integer?
local function buffer_of(client_id, uri)
  return vim.iter(pairs(vim.lsp.get_client_by_id(client_id).attached_buffers)):find(function(buffer)
    return vim.uri_from_bufnr(buffer) == uri
  end)
end

---@param edit lsp.WorkspaceEdit
---@return lsp.TextDocumentEdit[]
local function changes_of(edit)
  local changes = edit.documentChanges or {}
  for uri, edits in pairs(edit.changes or {}) do
    table.insert(changes, { textDocument = { uri = uri }, edits = edits })
  end
  return changes
end

---@param edit lsp.WorkspaceEdit
---@return lsp.ChangeAnnotation?
local function question_of(edit)
  return vim.iter(vim.tbl_values(edit.changeAnnotations or {})):find(function(annotation)
    return annotation.needsConfirmation
  end)
end

---@param buffer integer?
---@param change lsp.TextDocumentEdit
---@return string?
local function obstacle(buffer, change)
  local version = tonumber(change.textDocument.version)
  if not buffer or (version and version ~= vim.lsp.util.buf_versions[buffer]) then
    return 'the text has changed'
  elseif not vim.bo[buffer].modifiable then
    return 'the buffer is not modifiable'
  end
end

---@param params lsp.ApplyWorkspaceEditParams
---@param context lsp.HandlerContext
---@return lsp.ApplyWorkspaceEditResult
function M.apply(_, params, context)
  local encoding = vim.lsp.get_client_by_id(context.client_id).offset_encoding
  local question = question_of(params.edit)
  for _, change in ipairs(changes_of(params.edit)) do
    local buffer = buffer_of(context.client_id, change.textDocument.uri)
    if question and not obstacle(buffer, change) then
      if not require('foreword.preview').ask(question.label, change.edits, buffer, encoding) then
        return { applied = false }
      end
    end
    local reason = obstacle(buffer, change)
    if reason then
      return { applied = false, failureReason = reason }
    end
    for _, edit in ipairs(change.edits) do
      edit.annotationId = nil -- or Neovim would ask again
    end
    vim.lsp.util.apply_text_edits(change.edits, buffer, encoding)
  end
  return { applied = true }
end

return M
