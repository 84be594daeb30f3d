// Syntax colours. A wrong one costs nothing, so a few patterns serve all languages.

const SHARED_KEYWORDS =
  "abstract break catch class continue do else enum false finally for if interface null private " +
  "protected public return sealed this throw true try var while";
const C_KEYWORDS = "byte case char default double float int long new record short static switch void volatile yield";
const KOTLIN_KEYWORDS =
  "annotation as by companion const constructor data fun import in infix init inline inner internal is " +
  "lateinit object open operator out override package reified super suspend typealias val vararg when";
/** @type {Record<string, string>} */
const KEYWORDS = {
  java: `${C_KEYWORDS} assert boolean extends final implements import instanceof native package permits super synchronized throws transient`,
  kt: KOTLIN_KEYWORDS,
  kts: KOTLIN_KEYWORDS,
  cs: `${C_KEYWORDS} as async await base bool const decimal delegate event foreach get in init internal is lock nameof namespace object operator out override params partial readonly ref set string struct typeof uint ulong using virtual where`,
};
const TOKEN = new RegExp(
  [
    /(\/\/.*|\/\*[^]*?(?:\*\/|$))/,
    /("""[^]*?"""|@"(?:[^"]|"")*"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/,
    /(\d[\w.]*)/,
    /(@?[\p{L}_$][\p{L}\d_$]*)/u,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "gu",
);
/** Characters that are invisible, or reorder what is around them. */
const HIDDEN = /((?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069])/u;

/** @param {string} path @param {string[]} lines @returns {Token[][]} */
function highlight(path, lines) {
  const extension = path.slice(path.lastIndexOf(".") + 1).toLowerCase();
  if (!Object.hasOwn(KEYWORDS, extension)) return lines.map((line) => [["", line]]);
  const keywords = new Set(`${SHARED_KEYWORDS} ${KEYWORDS[extension]}`.split(" "));
  const text = lines.join("\n");
  /** @type {Token[][]} */
  const result = [[]];
  /** @param {string} kind @param {string} token */
  const add = (kind, token) => {
    token.split("\n").forEach((part, index) => {
      if (index > 0) result.push([]);
      if (part) result[result.length - 1].push([kind, part]);
    });
  };
  let done = 0;
  for (const match of text.matchAll(TOKEN)) {
    const [token, comment, string, number] = match;
    const end = match.index + token.length;
    const literal = comment ? "comment" : string ? "string" : number ? "number" : "";
    const kind = literal || (keywords.has(token) ? "keyword" : kindOfName(token, text[end]));
    if (!kind) continue;
    add("", text.slice(done, match.index));
    add(kind, token);
    done = end;
  }
  add("", text.slice(done));
  return result;
}

/** @param {string} name @param {string} next */
function kindOfName(name, next) {
  if (name.startsWith("@")) return "number";
  return next === "(" ? "call" : /^\p{Lu}.*\p{Ll}/u.test(name) ? "type" : "";
}

/** @param {string} classes @param {Token[]} tokens @param {Stretch[]} emphasis */
function codeCell(classes, tokens, emphasis = []) {
  const cell = el(`td.code.${classes}`);
  const cuts = emphasis.flat();
  let [offset, next] = [0, 0];
  for (const [kind, text] of tokens) {
    for (let start = 0; start < text.length; ) {
      while (cuts[next] <= offset + start) next++;
      const end = Math.min(text.length, (cuts[next] ?? Infinity) - offset);
      const parts = text.slice(start, end).split(HIDDEN);
      const spelt = parts.map((part, index) => (index % 2 ? spellOut(part) : part));
      if (kind || next % 2) cell.append(el(`${next % 2 ? "mark" : "span"}.${kind}`, ...spelt));
      else cell.append(...spelt);
      start = end;
    }
    offset += text.length;
  }
  return cell;
}

/** @param {string} character */
function spellOut(character) {
  return el("span.control", `U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`);
}
