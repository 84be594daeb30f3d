// The pages that list commits: a log, and an element's history.

const MOST_TYPES_IN_A_ROW = 4;

/** @param {string} title @param {Commit | null} commit @param {string} summary */
function heading(title, commit, summary) {
  return el(
    "div.heading",
    el("h1", title),
    commit?.body && el("pre.message", commit.body),
    el("p.faint", commit && byline(commit), commit && " · ", summary),
  );
}

/** @param {Commit} commit */
function byline({ id, author, day }) {
  return el("span.faint", el("code", id.slice(0, 10)), ` · ${author} · ${day}`);
}

/** @param {LogContent} content @param {Page} page @param {HTMLElement} main */
function showLog({ commits, older }, page, main) {
  const rows = commits.map(({ commit, refactorings, error }) => {
    const types = [...new Set(refactorings.map(([type]) => type))];
    const chips = types.slice(0, MOST_TYPES_IN_A_ROW).map((type) => {
      const verdicts = refactorings.filter((found) => found[0] === type).map((found) => found[1]);
      const worst = /** @type {Verdict[]} */ (["changed", "unproven", "preserving"]).find((v) => verdicts.includes(v));
      return el("span.badge", verdictDot(worst ?? null), type, verdicts.length > 1 && ` × ${verdicts.length}`);
    });
    const more = types.length - chips.length;
    const failure = error && titled(el("span.badge.error", "not analysed"), error);
    return link(
      `/commit/${commit.id}`,
      `commit.${commit.merge ? "merge" : ""}`,
      el("span.about", el("span.subject", commit.subject), byline(commit)),
      el("span.chips", ...chips, more > 0 && el("span.faint", `+${more}`), failure),
    );
  });
  const list = rows.length ? el("div.log", ...rows) : el("p.note", "There are no commits.");
  main.append(el("div.narrow", el("h1", page.title), list, older && el("p", link(older, "button", "Older commits"))));
}

/** @param {HistoryContent} content @param {Page} page @param {HTMLElement} main */
function showHistory({ events, skipped }, page, main) {
  main.append(heading(page.title, null, `${count(events.length, "change")}, newest first`));
  main.append(...skipped.map(({ file, reason }) => el("p.note", `${file}: ${reason}`)));
  for (const { commit, changed, path, line, remarks, refactorings, file, offsets } of events) {
    const subject = page.site ? link(`/commit/${commit.id}`, "", commit.subject) : commit.subject;
    const table = new DiffTable(file, { path, offsets });
    const section = el(
      "section.file",
      el("header.spread", el("span.title", el("b", subject), ...changed.map((what) => el("span.badge", what))), byline(commit)),
      el(
        "div.facts",
        el("div.faint", `${path}:${line}`, ...remarks.map((remark) => ` · ${remark}`)),
        ...refactorings.map(([type, summary]) => el("div", el("span.kind", type), " ", el("code", summary))),
      ),
      table.element,
    );
    main.append(section);
    whenNear(section, () => table.draw());
  }
}

/** Moves the focus along the commits, or the screen along the changes. @param {string} selector @returns {Shortcut[]} */
function listShortcuts(selector) {
  let at = -1;
  /** @param {number} step */
  const move = (step) => {
    const items = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));
    at = Math.max(0, Math.min(items.length - 1, at + step));
    items[at]?.scrollIntoView({ block: items[at] instanceof HTMLAnchorElement ? "nearest" : "start" });
    items[at]?.focus();
  };
  return [
    ["j", "next commit", () => move(1)],
    ["k", "previous commit", () => move(-1)],
  ];
}
