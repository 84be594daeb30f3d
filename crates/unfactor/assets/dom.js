// Building blocks. Text only ever enters the document as text nodes.

/**
 * @param {string} selector a tag, followed by classes: `div.file.open`
 * @param {...Child} children
 */
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.className = classes.join(" ").trim();
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {string} href @param {string} classes @param {...Child} children */
function link(href, classes, ...children) {
  const element = el(`a.${classes}`, ...children);
  element.setAttribute("href", href);
  return element;
}

/** @param {string} classes @param {() => void} action @param {...Child} children */
function button(classes, action, ...children) {
  const element = el(`button.${classes}`, ...children);
  element.addEventListener("click", action);
  return element;
}

/** @param {HTMLElement} element @param {string} title */
function titled(element, title) {
  element.title = title;
  return element;
}

/** @param {number} number @param {string} noun */
function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string} path */
function baseName(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** A path with its folder faint. @param {string} path */
function pathLabel(path) {
  const name = baseName(path);
  return el("span.path", el("span.faint", path.slice(0, -name.length)), name);
}

/** Prose in which backticks set off code. @param {string} text */
function prose(text) {
  return el("span", ...text.split("`").map((part, index) => (index % 2 ? el("code", part) : part)));
}

/** @param {Verdict | null} verdict */
function verdictDot(verdict) {
  const signs = { preserving: "✓", unproven: "?", changed: "!" };
  return verdict && titled(el(`span.dot.${verdict}`, signs[verdict]), verdict);
}

/** Storage may be barred, and then marks and the theme last as long as the page. */
const memory = {
  /** @param {string} key */
  get(key) {
    try {
      return localStorage.getItem(`unfactor:${key}`);
    } catch {
      return null;
    }
  },
  /** @param {string} key @param {string | null} value */
  set(key, value) {
    try {
      if (value === null) localStorage.removeItem(`unfactor:${key}`);
      else localStorage.setItem(`unfactor:${key}`, value);
    } catch {
      // See above.
    }
  },
};

/** Calls `draw` when `element` first comes near the screen. @param {Element} element @param {() => void} draw */
function whenNear(element, draw) {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      draw();
    },
    { root: document.querySelector("main"), rootMargin: "1200px" },
  );
  observer.observe(element);
}
