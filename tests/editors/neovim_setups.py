"""Configurations that people have, as Lua for an init file. PLUGINS stands for their folder."""

PLAIN_MAPPINGS = """
vim.keymap.set('i', '(', '()<C-g>U<Left>')
vim.keymap.set('i', '[', '[]<Left>')
vim.keymap.set('i', ',', ',<C-g>u')
"""
AUTO_PAIRS = """
local function step_over(mark, otherwise)
  vim.keymap.set('i', mark, function()
    local column = vim.fn.col('.')
    return vim.fn.getline('.'):sub(column, column) == mark and '<C-g>U<Right>' or otherwise
  end, { expr = true })
end
vim.keymap.set('i', '(', '()<C-g>U<Left>')
step_over(')', ')')
step_over('"', '""<C-g>U<Left>')
"""
# Enter takes a word from any menu, and otherwise continues a list.
SMART_ENTER = """
vim.keymap.set('i', '<CR>', function()
  if vim.fn.pumvisible() == 1 then return '<C-n><C-y>' end
  return '<C-]><CR>' .. (vim.fn.getline('.'):match('^%- ') or '')
end, { expr = true })
"""

# A server for the markup itself, whose menu Neovim opens at `<`.
MARKUP_SERVER = """
vim.lsp.config('tags', {
  filetypes = { 'html', 'typst' },
  cmd = function()
    local answers = {
      initialize = { capabilities = { completionProvider = { triggerCharacters = { '<' } } } },
      ['textDocument/completion'] = { { label = 'section' }, { label = 'span' } },
    }
    return {
      request = function(method, _, reply)
        local is_in_text = method ~= 'initialize' and not vim.fn.getline('.'):find('<%a*$')
        vim.schedule_wrap(reply)(nil, not is_in_text and answers[method] or nil)
        return true
      end,
      notify = function() return true end,
      is_closing = function() return false end,
      terminate = function() end,
    }
  end,
})
vim.lsp.enable('tags')
vim.o.completeopt = 'menuone,noinsert'
vim.api.nvim_create_autocmd('LspAttach', {
  callback = function(event)
    vim.lsp.completion.enable(true, event.data.client_id, event.buf, { autotrigger = true })
  end,
})
"""

# Asks every server after each letter, as mini.completion does, and Enter takes the first answer.
LIKE_MINI = """
package.loaded['mini.completion'] = {}
vim.o.completeopt = 'menuone,noinsert'
local function complete()
  if #vim.lsp.get_clients({ bufnr = 0 }) == 0 then return end
  local params = vim.lsp.util.make_position_params(0, 'utf-8')
  params.context = { triggerKind = 1 }
  vim.lsp.buf_request_all(0, 'textDocument/completion', params, function(answers)
    local items = vim.tbl_get(select(2, next(answers)), 'result', 'items') or {}
    if items[1] and vim.fn.mode() == 'i' then
      local words = vim.tbl_map(function(item) return item.textEdit.newText end, items)
      vim.fn.complete(items[1].textEdit.range.start.character + 1, words)
    end
  end)
end
vim.api.nvim_create_autocmd('InsertCharPre', { callback = function() vim.schedule(complete) end })
vim.keymap.set('i', '<C-Space>', complete)
"""

CMP = """
vim.opt.runtimepath:append({ PLUGINS .. '/nvim-cmp', PLUGINS .. '/cmp-nvim-lsp' })
require('cmp_nvim_lsp').setup()
local cmp = require('cmp')
cmp.setup({
  sources = { { name = 'nvim_lsp' } },
  mapping = cmp.mapping.preset.insert({
    ['<CR>'] = cmp.mapping.confirm({ select = true }),
    ['<C-Space>'] = cmp.mapping.complete(),
  }),
})
"""


def blink_options(preset, sources):
    return f"""{{
      keymap = {{ preset = '{preset}' }},
      sources = {{ default = {{ {sources} }} }},
      fuzzy = {{ implementation = 'lua' }},
    }}"""


def blink(preset, sources="'lsp'"):
    """By default it has no words of its own, so any menu would be Foreword's doing."""
    return f"""
    vim.opt.runtimepath:append(PLUGINS .. '/blink.cmp')
    require('blink.cmp').setup({blink_options(preset, sources)})
    """


def lazy_blink(preset):
    options = blink_options(preset, "'lsp'")
    return f"""
    vim.opt.runtimepath:prepend(PLUGINS .. '/lazy.nvim')
    local blink = {{ dir = PLUGINS .. '/blink.cmp', event = 'InsertEnter', opts = {options} }}
    require('lazy').setup({{ blink, FOREWORD and {{ dir = FOREWORD }} }}, {{
      change_detection = {{ enabled = false }},
      pkg = {{ enabled = false }},
      rocks = {{ enabled = false }},
    }})
    """


ENGINES = {
    "blink": blink("default"),
    "blink-enter": blink("enter"),
    "blink-super-tab": blink("super-tab"),
    "lazy-blink-enter": lazy_blink("enter"),
    "lazy-blink-super-tab": lazy_blink("super-tab"),
    "cmp": CMP,
    "like-mini": LIKE_MINI,
    "autocomplete": "vim.o.autocomplete = true; vim.o.complete = 'o'",
    "autocomplete-from-buffer": "vim.o.autocomplete = true; vim.o.complete = '.,o'",
}
SETUPS = {
    "stock": "",
    "plain-mappings": PLAIN_MAPPINGS,
    "expressions": AUTO_PAIRS + SMART_ENTER,
    **ENGINES,
}


def init_file(request, setup, repository):
    """The whole file, with Foreword from `repository` unless that is None."""
    lines = []
    if "PLUGINS" in setup:
        lines.append(f"PLUGINS = [==[{request.getfixturevalue('plugins')}]==]")
    if repository:
        lines.append(f"FOREWORD = [==[{repository}]==]; vim.opt.runtimepath:prepend(FOREWORD)")
    return "\n".join([*lines, setup])
