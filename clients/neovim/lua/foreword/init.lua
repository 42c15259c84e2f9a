-- Wires the plugin into Neovim. Everything else loads when a prose buffer or a command needs it.
local M = {}

local SUBCOMMANDS = { 'install', 'redact', 'redact personal', 'similar', 'toggle' }

---@param text string
---@param level? integer
function M.tell(text, level)
  vim.notify('Foreword: ' .. text, level)
end

---@param buffer integer
---@return vim.lsp.Client?
function M.client(buffer)
  return vim.lsp.get_clients({ name = 'foreword', bufnr = buffer })[1]
end

---@param buffer integer
function M.is_prose(buffer)
  local filetypes = vim.lsp.config.foreword.filetypes
  return not filetypes or vim.list_contains(filetypes, vim.bo[buffer].filetype)
end

local function run(call)
  local name = table.concat(call.fargs, ' ')
  if vim.list_contains(SUBCOMMANDS, name) then
    require('foreword.commands')[name](call)
  else
    M.tell('choose one of ' .. table.concat(SUBCOMMANDS, ', ') .. '.', vim.log.levels.WARN)
  end
end

--- The words that can stand where `typed` does in the command `line`.
local function complete(typed, line, cursor)
  local before = line:sub(1, cursor - #typed):match('.*%f[%a]Fo%a*%s+(.*)') or ''
  local start = before:gsub('%s+', ' ')
  local words = {}
  for _, name in ipairs(SUBCOMMANDS) do
    local rest = name:sub(#start + 1)
    if vim.startswith(name, start .. typed) and not rest:find(' ') then
      table.insert(words, rest)
    end
  end
  return words
end

--- Neovim does not know MDX, nor these endings in capitals. With a negative priority, any rule of
--- the user's comes first.
local function detect_filetypes()
  vim.filetype.add({
    pattern = {
      ['.*%.[mM][dD][xX]'] = { 'mdx', { priority = -1 } },
      ['.*%.[eE][mM][lL]'] = { 'mail', { priority = -1 } },
    },
  })
  -- A plugin manager may load us after the file. Neovim guesses `conf` from a leading `#`.
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    local is_unknown = vim.list_contains({ '', 'conf' }, vim.bo[buffer].filetype)
    if is_unknown and vim.api.nvim_buf_is_loaded(buffer) then
      local filetype = vim.filetype.match({ filename = vim.api.nvim_buf_get_name(buffer) })
      if filetype == 'mdx' or filetype == 'mail' then
        vim.bo[buffer].filetype = filetype
      end
    end
  end
end

function M.start()
  detect_filetypes()
  vim.api.nvim_create_user_command('Foreword', run, {
    nargs = '*',
    range = true,
    desc = 'Redact, find similar documents, switch predictions, or get the large model',
    complete = complete,
  })
  vim.keymap.set('i', '<Plug>(foreword-accept)', function()
    require('foreword.offer').take()
  end, { desc = 'Accept Foreword’s suggestion' })
  vim.keymap.set('i', '<Plug>(foreword-accept-word)', function()
    require('foreword.offer').take_word()
  end, { desc = 'Accept one word of Foreword’s ghost text' })
  vim.api.nvim_create_autocmd('LspAttach', {
    group = vim.api.nvim_create_augroup('foreword', {}),
    callback = function(event)
      local client = vim.lsp.get_client_by_id(event.data.client_id)
      if client and client.name == 'foreword' then
        require('foreword.typing').guard(client)
        if M.is_prose(event.buf) then
          require('foreword.typing').attach(client, event.buf)
          require('foreword.unnamed').take_turns(client, event.buf)
          require('foreword.large_model').offer(client)
        end
      end
      require('foreword.omnifunc').keep_tags(event.buf)
    end,
  })
  vim.lsp.enable('foreword')
end

return M
