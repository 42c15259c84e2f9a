-- Plugin managers look only at the root of a repository. The Neovim plugin is in clients/neovim.
if vim.g.loaded_foreword then
  return
end
vim.g.loaded_foreword = true

if vim.fn.has('nvim-0.12') == 0 then
  vim.notify('Foreword needs Neovim 0.12 or newer.', vim.log.levels.ERROR)
  return
end

local checkout = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h')
vim.opt.runtimepath:append(vim.fs.joinpath(checkout, 'clients', 'neovim'))
require('foreword').start()
