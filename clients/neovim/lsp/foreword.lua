-- Defaults, which vim.lsp.config('foreword', {...}) overrides.
local server = require('foreword.server')

---@type vim.lsp.Config
return {
  cmd = function(dispatchers)
    return vim.lsp.rpc.start(server.command, dispatchers)
  end,
  filetypes = {
    'asciidoc',
    'gitcommit',
    'html',
    'mail',
    'markdown',
    'markdown.mdx',
    'mdx',
    'org',
    'plaintex',
    'quarto',
    'rmd',
    'rst',
    'tex',
    'text',
    'typst',
  },
  root_markers = { '.git', '.obsidian' },
  -- The one hook that can wait, so the server is found, or installed, here.
  root_dir = function(buffer, start_in)
    server.when_ready(function()
      if vim.api.nvim_buf_is_loaded(buffer) then
        start_in(vim.fs.root(buffer, vim.lsp.config.foreword.root_markers))
      end
    end)
  end,
  handlers = {
    -- The server's messages carry its name already.
    ['window/showMessage'] = function(_, params)
      local levels = { vim.log.levels.ERROR, vim.log.levels.WARN }
      vim.notify(params.message, levels[params.type] or vim.log.levels.INFO)
    end,
    ['workspace/applyEdit'] = function(...)
      return require('foreword.edits').apply(...)
    end,
  },
  settings = { foreword = { prediction = { trailingSpace = true } } },
}
