// The review of one change: its lists at the side, and its files.

/** A file with more lines to read than this is drawn only on request. */
const MOST_LINES_UNASKED = 3000;
const ROW_PIXELS = 20;

class FileSection {
  /** @param {FileModel} file @param {Review} review */
  constructor(file, review) {
    this.file = file;
    this.path = file.after ?? file.before ?? "";
    this.findings = review.content.findings.filter((finding) => finding.file === file.after);
    this.table = new DiffTable(file, { findings: this.findings, review });
    this.isDrawn = false;
    this.mark = document.createElement("input");
    this.mark.type = "checkbox";
    this.mark.addEventListener("change", () => this.setViewed(this.mark.checked));
    // Its likely height until it is drawn, so that the scroll bar is about right.
    this.body = el("div.body", ...file.notes.map((note) => el("p.note", note)));
    this.body.style.minHeight = `${ROW_PIXELS * (Math.min(file.left, MOST_LINES_UNASKED) + 3)}px`;
    this.element = el("section.file", this.header(), this.body);
    const label = el("span.name", baseName(this.path));
    const tally = file.open ? el("span.left", file.left ? String(file.left) : "•") : el("span.faint", "folded");
    this.entry = titled(button("entry", () => review.goTo(this), label, tally), this.path);
    this.setViewed(memory.get(`viewed:${file.key}`) !== null);
  }

  header() {
    const { before, status, left, folded } = this.file;
    const origin = status === "renamed" && el("span.faint", `from ${before}`);
    const label = status === "affected" ? "unchanged" : status;
    return el(
      "header.spread",
      el("span.title", pathLabel(this.path), origin || (status !== "modified" && el("span.badge", label))),
      el("span.actions", el("span.faint", `${left} to read · ${folded} folded`), el("label", this.mark, " Viewed")),
    );
  }

  /** @param {boolean} viewed */
  setViewed(viewed) {
    this.mark.checked = viewed;
    this.body.hidden = viewed;
    this.entry.classList.toggle("viewed", viewed);
    memory.set(`viewed:${this.file.key}`, viewed ? "1" : null);
  }

  /** @param {boolean} [insist] */
  draw(insist) {
    if (this.isDrawn) return;
    this.body.style.minHeight = "";
    this.body.querySelector(".large")?.remove();
    if (this.file.left > MOST_LINES_UNASKED && !insist) {
      this.body.append(el("p.note.large", button("", () => this.draw(true), `Show ${this.file.left} lines`)));
      return;
    }
    this.isDrawn = true;
    this.table.draw();
    this.body.append(this.table.element);
  }
}

class Review {
  /** @param {ChangeContent} content @param {Page} page @param {HTMLElement} main */
  constructor(content, page, main) {
    this.content = content;
    this.isServed = page.site !== null;
    this.main = main;
    const all = content.order.map((index) => new FileSection(content.files[index], this));
    /** @param {FileSection} section */
    const isFlagged = (section) => section.findings.some((finding) => finding.severity !== "note");
    this.sections = [...all.filter(isFlagged), ...all.filter((section) => !isFlagged(section))];
    /** The refactorings' entries, in the order listed. @type {Map<number, HTMLElement>} */
    this.entries = new Map();
    /** @type {number | null} */
    this.chosen = null;
    this.scrolled = 0;
    const empty = !all.length && el("p.note", "Nothing has changed.");
    this.diff = el("div", heading(page.title, content.commit, content.summary), empty);
    this.diff.append(...content.notices.map((notice) => el("p.note", notice)));
    this.focus = el("div");
    main.append(this.diff, this.focus);
    for (const section of this.sections) {
      this.diff.append(section.element);
      whenNear(section.element, () => section.draw());
    }
  }

  sidebar() {
    const { findings, groups, refactorings } = this.content;
    /** @param {string} title @param {number} size @param {HTMLElement[]} items */
    const list = (title, size, items) => {
      const section = el("details.list", el("summary", title, el("span.faint", String(size))), el("div", ...items));
      section.toggleAttribute("open", true);
      return size > 0 && section;
    };
    const flagged = findings.map((finding) => {
      const place = el("span.faint", `${baseName(finding.file)}:${finding.line}`);
      const go = () => this.goToLine(finding.file, finding.line);
      return button("entry", go, el(`span.dot.${finding.severity}`, "!"), el("span.name", finding.rule, " ", place));
    });
    const families = groups.map((group) => el("div", el("h3", group.heading), ...group.families.map((f) => this.family(f))));
    return el(
      "aside",
      list("Findings", findings.length, flagged),
      list("Files", this.sections.length, this.sections.map((section) => section.entry)),
      list("Refactorings", refactorings.length, families),
    );
  }

  /** @param {{head: number, parts: number[]}} family */
  family({ head, parts }) {
    const entry = this.entry(head);
    if (!parts.length) return entry;
    const related = el("details.parts", el("summary", `${parts.length} related`), ...parts.map((part) => this.entry(part)));
    return el("div", entry, related);
  }

  /** @param {number} index */
  entry(index) {
    const { type, summary, verdict, description } = this.content.refactorings[index];
    const label = el("span.name.wrapped", el("span.kind", type), " ", el("code", summary));
    const entry = titled(button("entry.refactoring", () => this.choose(index), verdictDot(verdict), label), description);
    this.entries.set(index, entry);
    return entry;
  }

  /** Shows one refactoring alone, or with `null` the whole diff again. @param {number | null} index */
  choose(index) {
    if (index === this.chosen) return;
    if (this.chosen === null) this.scrolled = this.main.scrollTop;
    else this.entries.get(this.chosen)?.classList.remove("chosen");
    this.chosen = index;
    this.diff.hidden = index !== null;
    this.focus.replaceChildren(index === null ? "" : refactoringView(this.content.refactorings[index], this));
    this.main.scrollTop = index === null ? this.scrolled : 0;
    const entry = index === null ? undefined : this.entries.get(index);
    entry?.classList.add("chosen");
    entry?.closest("details")?.toggleAttribute("open", true);
    entry?.scrollIntoView({ block: "nearest" });
  }

  /** @param {FileSection | undefined} section */
  goTo(section) {
    this.choose(null);
    section?.draw();
    section?.element.scrollIntoView();
  }

  /** @param {string} path @param {number} line */
  goToLine(path, line) {
    const section = this.sections.find(({ file }) => file.after === path);
    section?.setViewed(false);
    section?.draw(true);
    this.goTo(section);
    section?.element.querySelector(`tr[data-line="${line}"]`)?.scrollIntoView({ block: "center" });
  }

  /** @param {string} path @param {number} line */
  placeLink(path, line) {
    return button("plain.link", () => this.goToLine(path, line), `shown at ${baseName(path)}:${line}`);
  }

  /** @param {number | null | undefined} index */
  refactoringLink(index) {
    if (index === null || index === undefined) return null;
    return button("plain.link", () => this.choose(index), this.content.refactorings[index].type);
  }

  /** @param {Finding} finding */
  findingCard({ rule, severity, message, fix, refactoring, related }) {
    return el(
      `div.finding.${severity}`,
      el("div.spread", el("span", el(`span.badge.${severity}`, severity), " ", el("b", rule)), this.refactoringLink(refactoring)),
      el("p", prose(message)),
      fix && el("p.faint", "Fix: ", prose(fix), ". Apply it with ", el("code", "unfactor check --fix"), "."),
      ...related.map((pane) => paneView(pane, this)),
    );
  }

  /** @param {Pane} pane */
  paneLines({ after, file, start, end, text }) {
    if (text !== undefined) return highlight(file, text.split("\n"));
    const section = this.sections.find((known) => known.file[after ? "after" : "before"] === file);
    return section?.table.tokens(after ? 1 : 0).slice(start - 1, end) ?? [];
  }

  /** The index of the file at the top of the screen. */
  current() {
    const top = this.main.getBoundingClientRect().top;
    return Math.max(0, this.sections.findIndex(({ element }) => element.getBoundingClientRect().bottom > top + ROW_PIXELS));
  }

  /** @param {number} step */
  nextEdit(step) {
    this.choose(null);
    const marked = this.diff.querySelector("tr.current");
    const from = marked ? this.sections.findIndex(({ element }) => element.contains(marked)) : this.current();
    for (let at = from; this.sections[at]; at += step) {
      const section = this.sections[at];
      if (section.mark.checked) continue;
      section.draw();
      const edits = [...section.element.querySelectorAll("tr.edit, tr.flagged")];
      if (step < 0) edits.reverse();
      const next = edits[marked ? edits.indexOf(marked) + 1 : 0];
      if (!next) continue;
      marked?.classList.remove("current");
      next.classList.add("current");
      next.scrollIntoView({ block: "center" });
      return;
    }
  }

  /** @param {number} step */
  nextRefactoring(step) {
    const order = [...this.entries.keys()];
    this.choose(order[this.chosen === null ? 0 : order.indexOf(this.chosen) + step] ?? this.chosen);
  }

  toggleViewed() {
    const section = this.sections[this.current()];
    section?.setViewed(!section.mark.checked);
    this.goTo(section?.mark.checked ? this.sections[this.sections.indexOf(section) + 1] : section);
  }

  /** @returns {Shortcut[]} */
  shortcuts() {
    return [
      ["j", "next file", () => this.goTo(this.sections[this.current() + 1])],
      ["k", "previous file", () => this.goTo(this.sections[Math.max(0, this.current() - 1)])],
      ["n", "next edit or finding", () => this.nextEdit(1)],
      ["p", "previous edit or finding", () => this.nextEdit(-1)],
      ["o", "open or close this file's folds", () => this.sections[this.current()]?.table.toggleFolds()],
      ["v", "mark this file as viewed", () => this.toggleViewed()],
      ["]", "next refactoring", () => this.nextRefactoring(1)],
      ["[", "previous refactoring", () => this.nextRefactoring(-1)],
      ["Escape", "back to the diff", () => this.choose(null)],
    ];
  }
}
