// The review page and `serve`, in Chromium.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { UNFACTOR, commit, example, repository, scratchFolder, startBrowser, startServer, unfactor } from "./support.js";

const browser = await startBrowser();

/** Runs `steps` on a page, which must raise no error and ask for nothing but pages. */
async function visit(address: string, steps: (page: Page) => Promise<void>): Promise<void> {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  await page.goto(address);
  await steps(page);
  assert.deepEqual(faults, []);
  await page.close();
}

function written(cwd: string, ...args: string[]): string {
  const file = join(scratchFolder(), "page.html");
  writeFileSync(file, unfactor(cwd, ...args, "--format", "html"));
  return pathToFileURL(file).href;
}

const shop = written(example("shop"), "diff", "--dirs", "before", "after");

test("the edit comes first, and a fold opens on a click", () =>
  visit(shop, async (page) => {
    assert.match(await page.locator("section.file .path").first().innerText(), /Order\.java/);
    assert.match(await page.locator("tr.shown .added mark").innerText(), /=/);
    const format = page.locator("section.file", { hasText: "Format.java" }).last();
    const moved = format.getByText("cents % 100");
    await format.getByRole("button", { name: "moved from Order" }).waitFor();
    assert.equal(await moved.count(), 0);
    await format.getByRole("button", { name: "moved from Order" }).click();
    await moved.waitFor();
  }));

test("a move takes two panes, and an extraction three", () =>
  visit(shop, async (page) => {
    await page.locator("aside").getByText("Move Method").click();
    assert.deepEqual(await page.locator(".focus .pane header .faint").allInnerTexts(), ["Order.java:30", "Format.java:8"]);
    await page.locator("aside").getByText("Extract Method").click();
    const panes = await page.locator(".focus .column").allInnerTexts();
    assert.deepEqual(panes.map((pane) => /int (\w+)\(\)/.exec(pane)?.[1]), ["total", "subtotal", "total"]);
    assert.equal(await page.locator("section.file:visible").count(), 0);
    await page.keyboard.press("Escape");
    assert.equal(await page.locator("section.file:visible").count(), 3);
  }));

test("viewed marks and the theme outlast a reload", () =>
  visit(shop, async (page) => {
    await page.keyboard.press("n");
    assert.match(await page.locator("tr.current").innerText(), />= 5000/);
    await page.keyboard.press("v");
    await page.keyboard.press("t");
    await page.reload();
    assert.match(await page.locator("aside .viewed").innerText(), /Order\.java/);
    assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
  }));

test("a finding stands at its line", () =>
  visit(written(example("slip"), "diff", "--dirs", "before", "after"), async (page) => {
    const card = page.locator("tr.flagged", { hasText: "missing-return" });
    assert.match(await card.locator("xpath=preceding-sibling::tr[1]").innerText(), /addTax|sum/);
  }));

test("names, contents and messages that hold HTML stay text", async () => {
  const markup = '</script><!--<script><img src=x onerror="document.title=1">';
  const name = "<img src=x onerror=alert(1)>&amp;.java";
  const folder = repository("shop/before");
  writeFileSync(join(folder, name), `class A { String s = "${markup.replaceAll('"', "'")}"; }\n// ${markup}\n`);
  commit(folder, `${markup}\n\n${markup}`);
  await visit(written(folder, "show"), async (page) => {
    assert.equal(await page.locator("h1").innerText(), markup);
    assert.equal(await page.locator(".path").innerText(), name);
    assert.equal(await page.locator(".code .comment").innerText(), `// ${markup}`);
    assert.equal(await page.locator("img").count(), 0);
  });
});

test("of 600 files, only those near the screen are drawn", async () => {
  const folder = repository("shop/before");
  for (let number = 0; number < 600; number++) writeFileSync(join(folder, `${number}.txt`), "line\n".repeat(20));
  await visit(written(folder, "diff"), async (page) => {
    await page.locator("aside .entry").last().click();
    await page.locator("section.file").last().locator("table").waitFor();
    assert.equal(await page.locator("section.file").count(), 600);
    assert.ok((await page.locator("table.diff").count()) < 30);
  });
});

test("serve has the log, commits, comparisons, the work tree and histories", async () => {
  const folder = repository("shop/before", "shop/after");
  writeFileSync(join(folder, "notes.txt"), "unsaved thoughts\n");
  await visit(await startServer(folder, UNFACTOR, ["serve", "--port", "0"]), async (page) => {
    await page.locator("a.commit", { hasText: "Extract Method" }).click();
    await page.locator("aside").getByText("Move Method").click();
    await page.getByRole("link", { name: "History" }).click();
    await page.getByText("was Order#money(int)").waitFor();
    await page.getByRole("link", { name: "Work tree" }).click();
    await page.getByText("unsaved thoughts").waitFor();
    await page.getByLabel("base").fill("main~1");
    await page.getByRole("button", { name: "Compare" }).click();
    await page.locator("aside").getByText("Rename Attribute").waitFor();
  });
});

test("serve answers only to loopback's names, and serves no files", async () => {
  const { port } = new URL(await startServer(repository("shop/before"), UNFACTOR, ["serve", "--port", "0"]));
  const status = (path: string, host: string): Promise<number | undefined> =>
    new Promise((done, failed) => {
      get({ host: "127.0.0.1", port, path, headers: { host } }, (response) => done(response.resume().statusCode)).on("error", failed);
    });
  assert.equal(await status("/", `localhost:${port}`), 200);
  for (const host of ["example.com", `localhost.example.com:${port}`]) assert.equal(await status("/", host), 403);
  for (const path of ["/shop/Order.java", "/../x", "/commit/nonesuch", "/history?element=../Order.java:5"]) {
    assert.equal(await status(path, "127.0.0.1"), 404, path);
  }
});
