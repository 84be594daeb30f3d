// One file's diff in two panes.

const CONTEXT_LINES = 3;

class DiffTable {
  /**
   * @param {FileModel} file
   * @param {{path?: string, offsets?: [number, number], findings?: Finding[], review?: Review}} options
   */
  constructor(file, options) {
    this.file = file;
    this.path = options.path ?? file.after ?? file.before ?? "";
    this.offsets = options.offsets ?? [0, 0];
    this.findings = options.findings ?? [];
    this.review = options.review;
    /** The folds that are open, and the unchanged blocks that are shown whole. @type {Set<Block>} */
    this.opened = new Set(file.blocks.filter((block) => block.kind === "fold" && this.findingsIn(block.after).length));
    /** @type {[string[], string[]] | undefined} */
    this.texts = undefined;
    /** @type {(Token[][] | undefined)[]} */
    this.coloured = [];
    /** A file that is in one version only takes the whole width. */
    const isCompared = file.blocks.some((block) => block.kind === "shown" && block.place);
    this.sides = file.after === null ? [0] : file.before === null && !isCompared ? [1] : [0, 1];
    this.element = el("table.diff");
  }

  /** @param {number} side 0 for before, 1 for after */
  lines(side) {
    if (!this.texts) {
      const after = this.file.text.split("\n");
      const old = this.file.blocks.flatMap((block) => {
        if (block.before[0] === block.before[1]) return [];
        return block.old ?? after.slice(block.after[0] - 1, block.after[1] - 1);
      });
      this.texts = [old, after];
    }
    return this.texts[side];
  }

  /** @param {number} side */
  tokens(side) {
    return (this.coloured[side] ??= highlight((side ? null : this.file.before) || this.path, this.lines(side)));
  }

  /** @param {Lines} lines */
  findingsIn([start, end]) {
    return this.findings.filter((finding) => start <= finding.line && finding.line < end);
  }

  /** @param {Block[]} blocks */
  toggle(blocks) {
    const open = blocks.some((block) => !this.opened.has(block));
    for (const block of blocks) this.opened[open ? "add" : "delete"](block);
    this.draw();
  }

  toggleFolds() {
    this.toggle(this.file.blocks.filter((block) => block.kind === "fold"));
  }

  /** Each block, or each line of an unchanged block, with whether it is near something to read. */
  pieces() {
    const pieces = this.file.blocks.flatMap((block) => {
      const length = block.kind === "same" ? block.after[1] - block.after[0] : 1;
      return Array.from({ length }, (_, index) => ({ block, index, visible: false }));
    });
    pieces.forEach(({ block, index }, at) => {
      const line = block.after[0] + index;
      const isRead = block.kind === "shown" || block.kind === "affected" || this.opened.has(block);
      if (!isRead && !(block.kind === "same" && this.findingsIn([line, line + 1]).length)) return;
      const reach = block.kind === "same" && isRead ? 0 : CONTEXT_LINES;
      for (const near of pieces.slice(Math.max(0, at - reach), at + reach + 1)) near.visible = true;
    });
    return pieces;
  }

  draw() {
    const columns = this.sides.flatMap(() => [el("col.numbers"), el("col")]);
    const body = el("tbody");
    /** @type {Block[]} */
    let hidden = [];
    for (const { block, index, visible } of this.pieces()) {
      if (!visible) {
        hidden.push(block);
        continue;
      }
      for (const row of [...this.hiddenRows(hidden), ...this.rowsOf(block, index)]) body.append(row);
      hidden = [];
    }
    body.append(...this.hiddenRows(hidden));
    this.element.replaceChildren(el("colgroup", ...columns), body);
  }

  /** One row for each hint, then one for the unchanged lines. @param {Block[]} blocks */
  hiddenRows(blocks) {
    const folds = blocks.filter((block) => block.kind !== "same");
    const byHint = new Map();
    for (const fold of folds) {
      const key = fold.hint ?? fold;
      if (byHint.has(key)) byHint.get(key).push(fold);
      else byHint.set(key, [fold]);
    }
    const rows = [...byHint.values()].map((alike) => this.foldRow(alike));
    const same = [...new Set(blocks)].filter((block) => block.kind === "same");
    const label = `⋯ ${count(blocks.length - folds.length, "unchanged line")}`;
    if (same.length) rows.push(this.wideRow("gap", button("plain", () => this.toggle(same), label)));
    return rows;
  }

  /** @param {Block[]} folds */
  foldRow(folds) {
    const [{ hint, place, refactorings }] = folds;
    const isOpen = this.opened.has(folds[0]);
    /** @param {"before" | "after"} side @param {string} sign */
    const size = (side, sign) => {
      const total = folds.reduce((sum, fold) => sum + fold[side][1] - fold[side][0], 0);
      return total ? ` ${sign}${total}` : "";
    };
    const extent = `${size("before", "−")}${size("after", "+")}${folds.length > 1 ? ` in ${folds.length} places` : ""}`;
    const label = prose(hint ?? "moved and edited");
    const opener = button("plain", () => this.toggle(folds), isOpen ? "▾ " : "▸ ", label, el("span.faint", extent));
    opener.setAttribute("aria-expanded", String(isOpen));
    const target = place ? this.review?.placeLink(...place) : this.review?.refactoringLink(refactorings?.[0]);
    return this.wideRow("fold", el("div.spread", opener, target));
  }

  /** @param {string} classes @param {...Child} children */
  wideRow(classes, ...children) {
    const cell = el("td", ...children);
    cell.setAttribute("colspan", String(2 * this.sides.length));
    return el(`tr.${classes}`, cell);
  }

  /** @param {Block} block @param {number} index the line, if the block is unchanged */
  rowsOf(block, index) {
    if (block.kind === "same") return this.lineRows(block, [index, index], "");
    const isFold = block.kind === "fold" || block.kind === "elsewhere";
    const heads = isFold ? [this.foldRow([block])] : this.remarkRows(block);
    if (isFold && !this.opened.has(block)) return heads;
    const lengths = [(block.old ?? []).length, block.after[1] - block.after[0]];
    if (block.kind === "affected") lengths[0] = lengths[1];
    const pairs =
      block.rows ??
      Array.from({ length: Math.max(...lengths) }, (_, at) => lengths.map((length) => (at < length ? at : null)));
    const rows = pairs.flatMap((pair) => this.lineRows(block, pair, isFold ? "unfolded" : block.kind));
    if (!isFold) rows[0].classList.add("edit");
    return [...heads, ...rows];
  }

  /** @param {Block} block */
  remarkRows({ kind, hint, place }) {
    const text = hint ?? (kind === "affected" ? "unchanged, but its meaning changed" : "");
    const origin = place && `${text ? "; " : ""}old lines from ${place[0]}:${place[1]}`;
    return text || origin ? [this.wideRow("remark", prose(text), origin)] : [];
  }

  /** A line of each version, and the findings on it. @param {Block} block @param {(number | null)[]} pair @param {string} kind */
  lineRows(block, pair, kind) {
    const isMoved = block.kind === "shown" && block.place;
    const row = el(`tr.${kind}`);
    for (const side of this.sides) {
      const index = pair[side];
      if (index === null) {
        row.append(el("td.empty"), el("td.empty"));
        continue;
      }
      const number = (side ? block.after[0] : isMoved ? isMoved[1] : block.before[0]) + index;
      const own = !side && isMoved ? highlight(isMoved[0], [block.old?.[index] ?? ""])[0] : null;
      const tone = kind === "" || kind === "affected" ? "" : side ? "added" : "removed";
      row.append(el(`td.line.${tone}`, String(number + this.offsets[side])));
      row.append(codeCell(tone, own ?? this.tokens(side)[number - 1], block.emphasis?.[side][index]));
    }
    if (pair[1] === null) return [row];
    const line = block.after[0] + pair[1];
    row.dataset.line = String(line);
    const cards = this.findingsIn([line, line + 1]).map((finding) => this.review?.findingCard(finding));
    return [row, ...cards.map((card) => this.wideRow("flagged", card))];
  }
}
