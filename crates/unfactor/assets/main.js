// The frame around every view, and the keyboard.

/** @param {string} action @param {string} label @param {[string, string][]} fields each a name and a placeholder */
function form(action, label, fields) {
  const asked = new URLSearchParams(location.pathname === action ? location.search : "");
  const inputs = fields.map(([name, placeholder]) => {
    const input = Object.assign(document.createElement("input"), { name, placeholder, value: asked.get(name) ?? "" });
    input.setAttribute("aria-label", placeholder);
    if (name !== "element") input.setAttribute("list", "references");
    return input;
  });
  const element = el("form", ...inputs, el("button", label));
  element.setAttribute("action", action);
  return element;
}

/** @param {NonNullable<Page["site"]>} site */
function siteLinks({ name, references, bare }) {
  const known = el("datalist", ...references.map((reference) => el("option", reference)));
  known.id = "references";
  return el(
    "nav",
    link("/", "", name),
    !bare && link("/worktree", "", "Work tree"),
    !bare && link("/staged", "", "Staged"),
    form("/", "Log", [["range", "range"]]),
    form("/compare", "Compare", [["base", "base"], ["head", "branch"]]),
    form("/history", "History", [["element", "Class#member"]]),
    known,
  );
}

/** The theme that the user chose, or else that of the editor or system around the page. */
function initialTheme() {
  const host = document.body.dataset.vscodeThemeKind;
  const isDark = host ? !host.endsWith("light") : matchMedia("(prefers-color-scheme: dark)").matches;
  return memory.get("theme") ?? (isDark ? "dark" : "light");
}

function toggleTheme() {
  const { dataset } = document.documentElement;
  dataset.theme = dataset.theme === "dark" ? "light" : "dark";
  memory.set("theme", dataset.theme);
}

/** Draws the page's own view. @param {Page} page @param {HTMLElement} main @returns {Shortcut[]} */
function showContent(page, main) {
  const { content } = page;
  switch (content.view) {
    case "change": {
      const review = new Review(content, page, main);
      main.before(review.sidebar());
      return review.shortcuts();
    }
    case "log":
      showLog(content, page, main);
      return listShortcuts("a.commit");
    case "history":
      showHistory(content, page, main);
      return listShortcuts("section.file");
    case "error":
      main.append(el("div.narrow", el("h1", page.title), el("pre.message", content.message)));
      return [];
  }
}

function start() {
  /** @type {Page} */
  const page = JSON.parse(document.getElementById("model")?.textContent ?? "");
  document.title = `${page.title} · unfactor`;
  document.documentElement.dataset.theme = initialTheme();
  const [main, help] = [el("main"), document.createElement("dialog")];
  const actions = el("span.actions", button("", toggleTheme, "Theme"), button("", () => help.showModal(), "Keys"));
  const bar = el("header.bar", el("b", "unfactor"), page.site && siteLinks(page.site), actions);
  document.body.append(bar, el("div.frame", main), help);
  main.tabIndex = -1;
  main.focus();

  const shortcuts = showContent(page, main);
  shortcuts.push(["t", "light or dark", toggleTheme], ["?", "these keys", () => help.showModal()]);
  help.append(...shortcuts.map(([key, meaning]) => el("p", el("kbd", key), meaning)));
  help.addEventListener("click", () => help.close());
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof HTMLInputElement && event.target.type !== "checkbox";
    if (isTyping || help.open || event.ctrlKey || event.metaKey) return;
    shortcuts.find(([key]) => key === event.key)?.[2]();
  });
}

start();
