-- Uses docproof --lsp from Neovim 0.7 or later, as a person would: spoil the example on the first
-- line, save, take the quick fix, save, and run the lens. EditorTest.cpp starts it.

local function await(what, condition)
  assert(vim.wait(120000, condition, 10), 'there was no ' .. what)
end

local function steps()
  local message
  local client = vim.lsp.start_client({
    cmd = { 'docproof', '--lsp' },
    root_dir = vim.fn.getcwd(),
    handlers = { ['window/showMessage'] = function(_, said) message = said.message end },
  })
  vim.lsp.buf_attach_client(0, client)
  await('server', function() return vim.lsp.get_client_by_id(client).initialized end)

  vim.cmd('1s/7/8/ | write')
  await('diagnostic', function() return #vim.diagnostic.get(0) == 1 end)
  local shown = vim.diagnostic.get(0)[1]
  assert(shown.lnum == 1 and shown.message:find('actual: 48'), vim.inspect(shown))

  vim.ui.select = function(choices, _, choose) choose(choices[1], 1) end
  vim.cmd('2')
  vim.lsp.buf.code_action()
  await('quick fix', function() return vim.bo.modified end)
  vim.cmd('write')
  await('all-clear', function() return #vim.diagnostic.get(0) == 0 end)

  vim.lsp.codelens.refresh()
  await('lens', function() return #vim.lsp.codelens.get(0) == 1 end)
  vim.cmd('1')
  vim.lsp.codelens.run()
  await('result of the lens', function() return message end)
  assert(message:find('1 passed, 0 failed'), message)
end

local succeeded, problem = pcall(steps)
print(problem or '')
vim.cmd(succeeded and 'quitall' or 'cquit')
