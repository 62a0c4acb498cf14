-- Opens a file in Neovim, applies thinice's fix, and prints what was shown before and after as JSON.

local function findings()
  return vim.tbl_filter(function(d) return d.source == 'thinice' end, vim.diagnostic.get(0))
end

local function wait_for_findings(count)
  assert(vim.wait(120000, function() return #findings() == count end, 20), vim.inspect(vim.diagnostic.get(0)))
  return vim.tbl_map(function(d)
    return { code = d.code, severity = d.severity, line = d.lnum, column = d.col }
  end, findings())
end

local function session()
  local client = vim.lsp.start_client({ cmd = vim.fn.json_decode(vim.env.SERVER), root_dir = vim.fn.getcwd() })
  vim.lsp.buf_attach_client(0, client)
  local report = { opened = wait_for_findings(2) }

  vim.api.nvim_win_set_cursor(0, { report.opened[1].line + 1, report.opened[1].column })
  vim.ui.select = function(actions, _, choose) choose(actions[1]) end
  vim.lsp.buf.code_action()
  report.fixed = wait_for_findings(1)

  vim.cmd('silent undo')
  report.undone = wait_for_findings(2)
  io.stdout:write(vim.fn.json_encode(report))
end

local succeeded, failure = pcall(session)
if not succeeded then
  io.stderr:write(failure)
end
vim.cmd(succeeded and 'qall!' or 'cquit')
