-- Makes an Extract Method that loses its result, then mends it with the quick fix.
-- Arguments: the program, the file to edit, and a file with the edited text.
local program, file, edited = unpack(arg)

vim.cmd("filetype on")
vim.lsp.config("unfactor", {
  cmd = { program, "lsp" },
  filetypes = { "java", "kotlin", "cs" },
  root_markers = { ".git" },
})
vim.lsp.enable("unfactor")

local function await(what, condition)
  assert(vim.wait(30000, condition, 20), "timed out waiting for " .. what)
end

vim.cmd.edit(file)
await("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
vim.api.nvim_buf_set_lines(0, 0, -1, true, vim.fn.readfile(edited))
await("a diagnostic", function() return #vim.diagnostic.get(0) > 0 end)

local diagnostic = vim.diagnostic.get(0)[1]
vim.api.nvim_win_set_cursor(0, { diagnostic.lnum + 1, diagnostic.col })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
await("the diagnostic to clear", function() return #vim.diagnostic.get(0) == 0 end)

vim.cmd("silent write")
io.stdout:write(diagnostic.code)
