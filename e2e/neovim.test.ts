// The language server under Neovim.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, UNFACTOR, example, repository, scratchFolder } from "./support.js";

test("a lost result gets a diagnostic, and the quick fix clears it", () => {
  const file = join(repository("slip/before"), "shop/Invoice.java");
  const script = ["-l", join(ROOT, "e2e/neovim.lua"), UNFACTOR, file, example("slip/after/shop/Invoice.java")];
  const env = { ...process.env, XDG_STATE_HOME: scratchFolder() };
  assert.equal(execFileSync("nvim", ["--clean", "--headless", ...script], { env, encoding: "utf8" }), "missing-return");
  assert.match(readFileSync(file, "utf8"), /sum = addTax\(sum\);/);
});
