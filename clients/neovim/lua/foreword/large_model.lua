-- Offers the large model, once, and shows the progress of its installation.
local foreword = require('foreword')

local M = {}

-- It has to fit the command line, or Neovim would wait for Enter.
local OFFER = '50% more English words right: :Foreword install (340 MB)'
local OFFERED = vim.fs.joinpath(vim.fn.stdpath('state'), 'foreword-offered')

local is_settled = false

---@param name string
local function tell_once(name)
  local offered = vim.uv.fs_stat(OFFERED) and vim.fn.readfile(OFFERED) or {}
  if vim.list_contains(offered, name) then
    return
  elseif vim.fn.mode() ~= 'n' then -- where the mode's name would cover it
    vim.api.nvim_create_autocmd('ModeChanged', {
      pattern = '*:n',
      once = true,
      callback = function()
        vim.schedule_wrap(tell_once)(name)
      end,
    })
    return
  end
  vim.fn.mkdir(vim.fs.dirname(OFFERED), 'p')
  vim.fn.writefile({ name }, OFFERED, 'a')
  foreword.tell(OFFER)
end

---@param client vim.lsp.Client
function M.offer(client)
  if not is_settled then
    is_settled = true
    client:request('foreword/largeModelOffer', vim.empty_dict(), function(_, name)
      if name then
        tell_once(name)
      end
    end)
  end
end

--- Neovim shows no progress by itself. Returns the function that stops showing it.
---@param client vim.lsp.Client
---@return function
function M.show_progress(client)
  local listener = vim.api.nvim_create_autocmd('LspProgress', {
    pattern = 'report',
    callback = function(event)
      local report = event.data.params.value
      local is_ours = event.data.client_id == client.id and report.title:find('large model')
      if is_ours and vim.fn.mode() == 'n' then
        vim.api.nvim_echo({ { 'Foreword: ' .. report.message } }, false, {})
      end
    end,
  })
  return function()
    vim.api.nvim_del_autocmd(listener)
  end
end

return M
