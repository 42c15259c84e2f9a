-- The subcommands of :Foreword.
local foreword = require('foreword')
local server = require('foreword.server')

local M = {}

--- Calls back once the server has `buffer` open, whatever its filetype.
---@param buffer integer
---@param callback fun(client: vim.lsp.Client)
local function with_client(buffer, callback)
  if foreword.client(buffer) then
    return callback(foreword.client(buffer))
  elseif server.problem then
    return foreword.tell('there is no server. See :checkhealth foreword', vim.log.levels.ERROR)
  end
  local config = vim.deepcopy(vim.lsp.config.foreword)
  local function start(root)
    vim.api.nvim_create_autocmd('LspAttach', {
      buffer = buffer,
      callback = function()
        local client = foreword.client(buffer)
        if client then
          vim.schedule_wrap(callback)(client)
        end
        return client ~= nil
      end,
    })
    config.root_dir = root
    vim.lsp.start(config, { bufnr = buffer })
  end
  if type(config.root_dir) == 'function' then
    config.root_dir(buffer, start)
  else
    start(config.root_dir)
  end
end

--- Runs a server command on the current buffer, or on the lines that `call` was given.
---@param call vim.api.keyset.create_user_command.command_args
---@param command string
---@param on_result? fun(result: any)
local function execute(call, command, on_result)
  local buffer = vim.api.nvim_get_current_buf()
  local lines = call.range > 0
    and {
      start = { line = call.line1 - 1, character = 0 },
      ['end'] = { line = call.line2, character = 0 },
    }
  with_client(buffer, function(client)
    local params = { command = command, arguments = { vim.uri_from_bufnr(buffer), lines or nil } }
    client:request('workspace/executeCommand', params, function(failure, result)
      if vim.lsp.buf_is_attached(buffer, client.id) and not foreword.is_prose(buffer) then
        vim.lsp.buf_detach_client(buffer, client.id)
      end
      if failure then
        foreword.tell(failure.message, vim.log.levels.ERROR)
      elseif on_result then
        on_result(result)
      end
    end, buffer)
  end)
end

--- The server says how it went.
function M.install()
  local function install(client)
    local stop_progress = require('foreword.large_model').show_progress(client)
    foreword.tell('installing the large model. You can go on writing.')
    client:request('workspace/executeCommand', { command = 'foreword.installLargeModel' }, function()
      stop_progress()
    end)
  end
  local running = vim.lsp.get_clients({ name = 'foreword' })[1]
  if running then
    install(running)
  else
    with_client(vim.api.nvim_get_current_buf(), install)
  end
end

local function redact(call, command)
  if vim.bo.modifiable then
    execute(call, command)
  else
    local refusal = 'Nothing was redacted, because the buffer is not modifiable.'
    foreword.tell(refusal, vim.log.levels.WARN)
  end
end

function M.redact(call)
  redact(call, 'foreword.redactPostcodes')
end

M['redact personal'] = function(call)
  redact(call, 'foreword.redactPersonalData')
end

local function describe(match)
  local path = vim.fn.fnamemodify(vim.uri_to_fname(match.uri), ':~:.')
  local percent = math.floor(match.score * 100 + 0.5)
  return ('%2d%%  %s (%s): %s'):format(percent, match.title, path, table.concat(match.terms, ', '))
end

function M.similar(call)
  execute(call, 'foreword.findSimilar', function(matches)
    if #matches == 0 then
      return -- The server has said why.
    end
    vim.ui.select(matches, { prompt = 'Similar documents', format_item = describe }, function(match)
      if match then
        vim.lsp.util.show_document({ uri = match.uri }, 'utf-8', { focus = true })
      end
    end)
  end)
end

function M.toggle()
  local enabled = vim.tbl_get(
    vim.lsp.config.foreword,
    'settings',
    'foreword',
    'prediction',
    'enabled'
  ) == false
  local change = { foreword = { prediction = { enabled = enabled } } }
  vim.lsp.config('foreword', { settings = change })
  for _, client in ipairs(vim.lsp.get_clients({ name = 'foreword' })) do
    client.settings = vim.tbl_deep_extend('force', client.settings, change)
    client:notify('workspace/didChangeConfiguration', { settings = client.settings })
  end
  foreword.tell(enabled and 'predictions are on.' or 'predictions are off.')
end

return M
