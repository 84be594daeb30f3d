// The packaged extension in code-server, driven through Chromium.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import type { FrameLocator, Locator } from "playwright-core";
import { ROOT, UNFACTOR, example, repository, scratchFolder, startBrowser, startServer, which } from "./support.js";

/** A workbench takes its time to start on a small machine. */
const PATIENCE_MS = 120_000;
const ATTEMPT_MS = 8_000;

function startEditor(folder: string): Promise<string> {
  const home = scratchFolder();
  const profile = ["--user-data-dir", home, "--extensions-dir", join(home, "extensions"), "--config", join(home, "config.yaml")];
  const settings = {
    "unfactor.path": UNFACTOR,
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "files.autoSave": "off",
    "chat.disableAIFeatures": true,
  };
  for (const scope of ["User", "Machine"]) {
    mkdirSync(join(home, scope));
    writeFileSync(join(home, scope, "settings.json"), JSON.stringify(settings));
  }
  // It needs the Node.js that was installed beside it.
  const PATH = [dirname(which("code-server")), process.env.PATH].join(delimiter);
  const env = { ...process.env, PATH, XDG_DATA_HOME: home, EXTENSIONS_GALLERY: "{}" };
  execFileSync("code-server", [...profile, "--install-extension", join(ROOT, "editors/vscode/unfactor.vsix")], { env });
  const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"];
  return startServer(folder, "code-server", [...profile, ...quiet, "--auth", "none", "--bind-addr", "127.0.0.1:0"], env);
}

const folder = repository("slip/before");
const browser = await startBrowser();
const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, permissions: ["clipboard-read", "clipboard-write"] });
page.setDefaultTimeout(PATIENCE_MS);
const address = await startEditor(folder);
const payload = JSON.stringify([["openFile", `vscode-remote://${new URL(address).host}${folder}/shop/Invoice.java`]]);
await page.goto(`${address}/?${new URLSearchParams({ folder, payload })}`);
const code = page.locator(".editor-instance .view-lines");

async function command(name: string): Promise<void> {
  await page.keyboard.press("F1");
  await page.locator(".quick-input-box input").fill(`>${name}`);
  await page.locator(".quick-input-list .monaco-list-row", { hasText: name }).first().click();
}

/** The workbench drops input that comes while it is busy, so this acts until the result shows. */
async function until(result: Locator, act: () => Promise<void>): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; ; ) {
    await act();
    try {
      return await result.waitFor({ timeout: ATTEMPT_MS });
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

function webview(): FrameLocator {
  return page.frameLocator("iframe.webview.ready:visible").frameLocator("#active-frame");
}

test("a lost result gets a diagnostic, and the quick fix clears it", async () => {
  const edited = readFileSync(example("slip/after/shop/Invoice.java"), "utf8");
  await page.evaluate((text) => navigator.clipboard.writeText(text), edited);
  await until(code.getByText("void"), async () => {
    await code.getByText("total").click();
    await page.keyboard.press("Control+A");
    await page.keyboard.press("Control+V");
  });
  const squiggle = page.locator(".squiggly-error, .squiggly-warning").first();
  await squiggle.waitFor({ state: "attached" });
  await until(page.locator(".marker-widget", { hasText: "missing-return" }), () => page.keyboard.press("F8"));
  await page.keyboard.press("Escape");
  await until(code.getByText(/sum\s=\saddTax/), () => command("Auto Fix"));
  await squiggle.waitFor({ state: "detached" });
  await page.locator(".codelens-decoration", { hasText: /Extract\sMethod/ }).waitFor();
  await page.keyboard.press("Control+S");
});

test("the editor's menu shows a history", async () => {
  await until(page.getByRole("tab", { name: /Refactoring history/ }).first(), async () => {
    await page.keyboard.press("Escape");
    await code.getByText("prices").first().click({ button: "right" });
    await page.getByRole("menuitem", { name: "Show refactoring history" }).click({ delay: 300 });
  });
  await webview().getByText("introduced").waitFor();
});

test("the tree lists the refactoring, and the folded diff opens", async () => {
  await command("Focus on Refactorings View");
  await until(page.getByRole("treeitem", { name: /Extract Method/ }), () => command("Refresh refactorings"));
  await command("Open folded diff");
  await webview().locator("aside").getByText("Extract Method").waitFor();
});
