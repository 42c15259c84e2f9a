-- :checkhealth foreword
local engines = require('foreword.engines')
local foreword = require('foreword')
local keys = require('foreword.keys')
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

--- The prose buffer used last, whose own mappings count too.
---@return integer
local function prose_buffer()
  local buffers = vim.tbl_filter(function(info)
    return foreword.client(info.bufnr) ~= nil
  end, vim.fn.getbufinfo({ bufloaded = 1 }))
  table.sort(buffers, function(a, b)
    return a.lastused > b.lastused
  end)
  local alternate = vim.fn.bufnr('#')
  return alternate > 0 and foreword.client(alternate) and alternate
    or buffers[1] and buffers[1].bufnr
    or 0
end

---@return string?
local function accept_key()
  local mappings = vim.api.nvim_buf_get_keymap(0, 'i')
  vim.list_extend(mappings, vim.api.nvim_get_keymap('i'))
  local own = vim.iter(mappings):find(function(mapping)
    return (mapping.rhs or ''):find('<Plug>(foreword-accept)', 1, true)
  end)
  return own and own.lhs or keys.accept_keys()[1]
end

local function check_typing()
  vim.health.start('Typing')
  engines.load()
  local engine = engines.name()
  if vim.g.foreword_list == false then
    vim.health.info('The list is off (vim.g.foreword_list)')
  elseif engine then
    vim.health.ok(('The list opens as you type; %s gets its words when you ask'):format(engine))
  else
    vim.health.ok('The list opens as you type; CTRL-N chooses')
  end
  local key = vim.api.nvim_buf_call(prose_buffer(), accept_key)
  if key then
    vim.health.ok(key .. ' accepts ghost text, or else the first word of the list')
  else
    vim.health.warn('No key is free to accept ghost text', 'Map one to <Plug>(foreword-accept).')
  end
end

local function check_large_model()
  local client = vim.lsp.get_clients({ name = 'foreword' })[1]
  local answer = client and client:request_sync('foreword/largeModelOffer', vim.empty_dict())
  if answer and answer.result then
    vim.health.start('Large model')
    vim.health.info(
      'Not installed. `:Foreword install` gets 1.5 times as many English words right, for a '
        .. '271 MB download plus libraries, 340 MB of disk, and 330 MB of memory while you write.'
    )
  end
end

function M.check()
  check_server()
  check_large_model()
  check_typing()
end

return M
