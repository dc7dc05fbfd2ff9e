// Shows one SVG after another. A mark that has only moved, faded or changed its words keeps its element:
// replacing the SVG, or even parsing it whole, adds a third to what a frame costs the browser.
import { alter, element } from "./dom.js";

// Python writes a flat list of marks, and escapes every "<" and ">" in its text.
const MARK = /<path d="([^"]*)"(?: fill-opacity="([^"]*)")?([^>]*)>|<text x="([^"]*)" y="([^"]*)"([^>]*)>([^<]*)<\/text>/g;
const DESCRIPTION = / aria-label="([^"]*)"/;

const alike = (one, other) => !one[2] === !other[2] && one[3] === other[3] && one[6] === other[6];

export function drawingArea() {
  const node = element("div", { class: "qcog-drawing" });
  const scratch = document.createElement("template");
  let frame;
  let shown = [];

  function parse(markup) {
    scratch.innerHTML = markup;
    return scratch.content.firstChild;
  }
  const unescaped = (text) => (text.includes("&") ? parse(text).data : text);

  function update(old, mark) {
    const [, path, fill, , x, y, , words] = mark;
    if (path !== old[1]) mark.node.setAttribute("d", path);
    if (fill !== old[2]) mark.node.setAttribute("fill-opacity", fill);
    if (x !== old[4]) mark.node.setAttribute("x", x);
    if (y !== old[5]) mark.node.setAttribute("y", y);
    if (words === old[7]) return;
    if (words && old[7]) mark.node.firstChild.data = unescaped(words);
    else mark.node.textContent = unescaped(words);
  }

  function show(svg) {
    const opening = svg.slice(0, svg.indexOf(">") + 1);
    const bare = opening.replace(DESCRIPTION, "");
    if (bare !== frame) {
      const fresh = parse((frame = bare));
      const current = node.firstChild ?? node.appendChild(fresh);
      for (const { name, value } of fresh.attributes) alter(current, name, value);
    }
    node.firstChild.setAttribute("aria-label", unescaped(opening.match(DESCRIPTION)[1]));
    const marks = [...svg.matchAll(MARK)];
    // A mark that comes or goes must not shift all those after it, so the end is matched first.
    let tail = 0;
    const shared = Math.min(marks.length, shown.length);
    if (marks.length !== shown.length) {
      while (tail < shared && alike(marks.at(-1 - tail), shown.at(-1 - tail))) tail++;
    }
    shown.splice(shared - tail, shown.length - shared).forEach((old) => old.node.remove());
    for (let added = shared; added < marks.length; added++) {
      const gap = document.createComment("");
      node.firstChild.insertBefore(gap, shown[shared - tail]?.node ?? null);
      shown.splice(shared - tail, 0, { node: gap });
    }
    const replaced = [];
    marks.forEach((mark, index) => {
      const old = shown[index];
      mark.node = old.node;
      if (mark[0] === old[0]) return;
      if (alike(old, mark)) update(old, mark);
      else replaced.push(mark);
    });
    // Starting the parser costs more than running it, so the new marks are parsed together.
    const made = replaced.length && parse(`<svg>${replaced.map(([markup]) => markup).join("")}</svg>`);
    for (const mark of replaced) mark.node.replaceWith((mark.node = made.firstChild));
    shown = marks;
  }

  return { node, show };
}
