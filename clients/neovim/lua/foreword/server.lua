-- Finds the server: the configured `cmd`, else `foreword` on PATH, else a private environment that
-- runs this checkout.
local tell = require('foreword').tell

local M = {}

---@type string[]? The command line, once known.
M.command = nil
---@type string? Why there is none, with the installer's output.
M.problem = nil
M.home = vim.fs.joinpath(vim.fn.stdpath('data'), 'foreword')

local CHECKOUT = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h:h:h:h')
local INSTALLER = vim.fs.joinpath(CHECKOUT, 'clients', 'install.py')
local INSTALLER_FAILED = 20
local PYTHONS =
  { 'python3', 'python', 'py', 'python3.14', 'python3.13', 'python3.12', 'python3.11' }
local NO_PYTHON = 'install Python 3.11 or newer (on Debian and Ubuntu also python3-venv), '
  .. 'then restart Neovim.'

---@type function[]
local waiting = {}

local function succeed(command)
  M.command = command
  local callbacks = waiting
  waiting = {}
  for _, callback in ipairs(callbacks) do
    callback()
  end
end

local function fail(message, details)
  M.problem = vim.trim(message .. '\n' .. (details or ''))
  waiting = {}
  tell(message, vim.log.levels.ERROR)
end

--- Runs the installer with the first of `pythons` that suits it.
---@param pythons string[]
local function install(pythons)
  if #pythons == 0 then
    return fail(NO_PYTHON)
  end
  local output, announced = '', false
  local function read(_, chunk)
    output = output .. (chunk or '')
    if not announced and output:find('...', 1, true) then
      announced = true
      vim.schedule_wrap(tell)('installing the server, once. Keep writing.')
    end
  end
  local function finish(result)
    if result.code == 0 and result.signal == 0 then
      if announced then
        tell('ready.')
      end
      local python = vim.fs.joinpath(M.home, output:match('(%S+)%s*$'))
      -- Isolated, or a Python file in the current folder could stand in for a library.
      succeed({ python, '-I', '-m', 'foreword', 'serve' })
    elseif result.code == INSTALLER_FAILED then
      fail('installing the server failed. See :checkhealth foreword', result.stderr)
    else
      install(vim.list_slice(pythons, 2))
    end
  end
  local command = { vim.fn.exepath(pythons[1]), '-I', INSTALLER, M.home, CHECKOUT }
  vim.system(command, { stdout = read }, vim.schedule_wrap(finish))
end

local function is_program(name)
  return vim.fn.executable(name) == 1
end

--- Calls back when the server can be started. A failure is told once, and final for the session.
---@param callback function
function M.when_ready(callback)
  local configured = vim.lsp.config.foreword.cmd
  if M.command or type(configured) == 'table' then
    return callback()
  elseif M.problem then
    return
  end
  table.insert(waiting, callback)
  if #waiting > 1 then
    return
  elseif is_program('foreword') then
    succeed({ vim.fn.exepath('foreword'), 'serve' })
  else
    install(vim.tbl_filter(is_program, PYTHONS))
  end
end

function M.is_installing()
  return #waiting > 0
end

return M
