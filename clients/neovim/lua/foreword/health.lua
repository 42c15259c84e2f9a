-- :checkhealth foreword
local server = require('foreword.server')

local M = {}

local function check_server()
  vim.health.start('Server')
  local configured = vim.lsp.config.foreword.cmd
  local command = type(configured) == 'table' and configured or server.command
  if server.problem then
    vim.health.error(server.problem, 'The first start needs Python 3.11+ and a network connection.')
  elseif server.is_installing() then
    vim.health.info('Being installed in ' .. server.home)
  elseif not command then
    vim.health.info('Not needed yet. It starts with the first prose buffer.')
  elseif vim.fn.executable(command[1]) == 0 then
    vim.health.error(
      command[1] .. ' is not a program',
      "Correct `cmd` in vim.lsp.config('foreword')."
    )
  else
    vim.health.ok('Command: ' .. table.concat(command, ' '))
    local clients = vim.lsp.get_clients({ name = 'foreword' })
    for _, client in ipairs(clients) do
      local version = client.server_info.version
      vim.health.ok(
        ('Version %s is running in %s'):format(version, client.root_dir or 'no project')
      )
    end
    if #clients == 0 then
      vim.health.warn(
        'Not running',
        'Open a prose file. Errors go to ' .. vim.lsp.log.get_filename()
      )
    end
  end
end

local function check_typing()
  vim.health.start('Typing')
  local engine = require('foreword.list').other_engine()
  if engine then
    vim.health.ok('The list is left to ' .. engine)
  elseif vim.g.foreword_list == false then
    vim.health.info('The list is off (vim.g.foreword_list)')
  else
    vim.health.ok('The list opens as you type; CTRL-N chooses')
  end
  local key = require('foreword.ghost').accept_key()
  if key or vim.fn.hasmapto('<Plug>(foreword-accept)', 'i') == 1 then
    vim.health.ok((key or 'Your own mapping') .. ' accepts ghost text')
  else
    vim.health.warn('No key is free to accept ghost text', 'Map one to <Plug>(foreword-accept).')
  end
end

function M.check()
  check_server()
  check_typing()
end

return M
