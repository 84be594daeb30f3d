// One refactoring on its own: its code before and after, whichever files that is in.

const MOST_PANES_IN_A_COLUMN = 12;

/** @param {Refactoring} refactoring @param {Review} review */
function refactoringView({ type, summary, description, verdict, reason, element, columns }, review) {
  const shown = columns.map((panes) => panes.slice(0, MOST_PANES_IN_A_COLUMN));
  /** The lines of each version, to tell which the other lacks. */
  const known = [false, true].map((after) => {
    const panes = shown.flat().filter((pane) => pane.after === after);
    return new Set(panes.flatMap((pane) => review.paneLines(pane).map(lineKey)));
  });
  const drawn = shown.map((panes, index) => {
    const more = columns[index].length - panes.length;
    const views = panes.map((pane) => paneView(pane, review, known[pane.after ? 0 : 1]));
    return el("div.column", ...views, more > 0 && el("p.faint", `and ${more} more`));
  });
  const from = review.content.commit?.id;
  const history = review.isServed && from && element && `/history?${new URLSearchParams({ element, from })}`;
  return el(
    "section.focus",
    el(
      "div.spread",
      el("h2", `${type} `, el("code", summary), " ", verdict && el(`span.badge.${verdict}`, verdict)),
      el("div.actions", history && link(history, "button", "History"), button("", () => review.choose(null), "Back to the diff")),
    ),
    reason && el("p.reason", prose(reason)),
    el("p.faint", description),
    el("div.columns", ...drawn),
  );
}

/** @param {Token[]} tokens */
function lineKey(tokens) {
  return tokens.map(([, text]) => text.replace(/\s/g, "")).join("");
}

/** Panes are narrow, so they lose the indentation that all their lines share. @param {Token[][]} lines @returns {Token[][]} */
function dedent(lines) {
  const depths = lines.filter(lineKey).map(([[, text]]) => text.length - text.trimStart().length);
  const shared = depths.reduce((least, depth) => Math.min(least, depth), Infinity);
  return lines.map((tokens) => tokens.map(([kind, text], index) => [kind, index ? text : text.slice(shared)]));
}

/** @param {Pane} pane @param {Review} review @param {Set<string>} [other] the other version's lines */
function paneView(pane, review, other) {
  const lines = dedent(review.paneLines(pane));
  const rows = lines.map((tokens, index) => {
    const number = pane.start + index;
    const isMarked = pane.marks.some(([first, last]) => first <= number && number <= last);
    const differs = other?.size && lineKey(tokens) && !other.has(lineKey(tokens));
    const tone = differs ? (pane.after ? "added" : "removed") : "";
    return el(`tr.${isMarked ? "marked" : ""}`, el(`td.line.${tone}`, String(number)), codeCell(tone, tokens));
  });
  const body = el("tbody");
  for (const row of rows) body.append(row);
  const place = titled(el("span.faint", `${baseName(pane.file)}:${pane.start}`), pane.file);
  return el(
    "div.pane",
    el("header", el("div.spread", el("b", pane.after ? "After" : "Before"), place), el("div.name", prose(pane.title))),
    el("div.scrolling", el("table.diff", body)),
  );
}
