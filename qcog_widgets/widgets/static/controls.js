// One builder for each kind of control. Each returns its element and show(value).
import { alter, button, element, uniqueId } from "./dom.js";
import { unlessScrolling } from "./touch.js";

const MOST_BUTTONS = 30;
const ONE_ROW = 44; // characters
const tidy = (value) => Number(value.toPrecision(12));

// The nearest value that a slider can take. A full turn wraps round instead of stopping.
export function snap(control, value) {
  const { low, high, step } = control;
  if (control.unit === "°" && high - low === 360 && (value < low || value > high)) {
    value = low + ((((value - low) % 360) + 360) % 360);
  }
  const stepped = control.log ? Number(value.toPrecision(2)) : Math.round(value / step) * step;
  return Math.min(high, Math.max(low, control.whole ? Math.round(stepped) : tidy(stepped)));
}

function numberBox(name, { low, high }, change, digits = 6) {
  const box = element("input", { type: "number", step: "any", min: low, max: high, "aria-label": name });
  let shown, typing;
  box.oninput = () => (typing = true);
  // Python judges what was typed, so that there is one rule and one message.
  box.onchange = () => {
    typing = false;
    change(box.value === "" ? "" : box.valueAsNumber);
  };
  const show = (value) => {
    shown = value;
    if (!typing && typeof value === "number") box.value = Number(value.toFixed(digits));
  };
  box.onblur = () => {
    typing = false;
    show(shown);
  };
  return { node: box, show };
}

// A range input that a scrolling finger leaves alone. `moved(position)` hears of the rest.
function rangeInput(attributes, moved) {
  const node = element("input", { type: "range", ...attributes });
  const attempt = unlessScrolling(node);
  let position;
  const place = (at) => (node.value = position = at);
  node.oninput = () => {
    const at = node.valueAsNumber;
    node.value = position;
    attempt(() => moved(place(at)));
  };
  return { node, place };
}

function playButton(control, current, change) {
  let frame = null;
  const node = button("▶", () => (frame ? stop() : start()), { "aria-label": `Play ${control.label}` });
  function stop() {
    frame = cancelAnimationFrame(frame);
    node.textContent = "▶";
    node.setAttribute("aria-pressed", false);
  }
  function start() {
    const { low, high, play } = control;
    const from = current() < high ? current() : low;
    const began = performance.now();
    node.textContent = "❚❚";
    node.setAttribute("aria-pressed", true);
    (function advance() {
      const value = from + ((performance.now() - began) / 1000 / play) * (high - low);
      const next = value >= high ? high : snap(control, value);
      if (next !== current()) change(next);
      if (value >= high || !node.isConnected) stop();
      else frame = requestAnimationFrame(advance);
    })();
  }
  stop();
  return { node, stop };
}

function slider(control, change, digits = 3) {
  const { label, low, high, unit = "", log } = control;
  const id = uniqueId();
  const ends = log ? { min: 0, max: 100, step: 1 } : { min: low, max: high, step: control.step };
  let current;
  const player = control.play ? playButton(control, () => current, change) : null;
  const box = numberBox(`${label}, typed`, control, change, control.step < 0.001 ? 6 : digits);
  const { node: range, place } = rangeInput({ id, ...ends }, (at) => {
    player?.stop();
    change(log ? (at === 100 ? high : snap(control, low * (high / low) ** (at / 100))) : at);
  });
  const typed = element("span", { class: "qcog-typed" }, box.node, unit);
  const track = element("div", { class: "qcog-track" }, ...(player ? [player.node] : []), range);
  return {
    node: element("div", { class: "qcog-control" }, element("label", { for: id }, label), typed, track),
    stop: player?.stop,
    show(value) {
      current = value;
      box.show(value);
      if (typeof value !== "number") return;
      // Rounding gives neighbouring stops of a log slider one value; the thumb must still pass them.
      const stays = log && snap(control, low * (high / low) ** (range.valueAsNumber / 100)) === value;
      place(stays ? range.valueAsNumber : log ? (100 * Math.log(value / low)) / Math.log(high / low) : value);
      range.setAttribute("aria-valuetext", `${Number(value.toFixed(6))}${unit}`);
    },
  };
}

function count(control, change) {
  const box = numberBox(control.label, control, change);
  box.node.step = 1;
  const node = element("label", { class: "qcog-control" }, element("span", {}, control.label), box.node);
  return { node, show: box.show };
}

function steps({ label, names }, change) {
  const id = uniqueId();
  const { node: range, place } = rangeInput({ id, min: 0, max: names.length - 1 }, change);
  const move = (by) => () => change(Math.min(names.length - 1, Math.max(0, range.valueAsNumber + by)));
  const back = button("‹", move(-1), { "aria-label": `${label}: previous` });
  const next = button("›", move(1), { "aria-label": `${label}: next` });
  const name = element("span", { class: "qcog-step" });
  const track = element("div", { class: "qcog-track" }, back, range, next);
  return {
    node: element("div", { class: "qcog-control" }, element("label", { for: id }, label), name, track),
    show(value) {
      place(value);
      name.textContent = names[value];
      range.setAttribute("aria-valuetext", names[value]);
    },
  };
}

function state({ label, names }, change) {
  let vector, others;
  // The moved amplitude stays under the hand, and the others share what is left. They keep the
  // proportions that they had when it was grabbed, even if it passes through 1.
  const move = (index) => (value) => {
    if (!(typeof value === "number" && Math.abs(value) <= 1)) return change(vector.with(index, value));
    const rest = vector.with(index, 0);
    if (Math.hypot(...rest) > 1e-9) others = rest;
    else if (others?.[index] !== 0) others = rest.map((_, at) => Number(at !== index));
    const scale = Math.sqrt(1 - value ** 2) / Math.hypot(...others);
    change(others.map((part, at) => (at === index ? value : part * scale)));
  };
  const ends = { low: -1, high: 1, step: 0.01 };
  const parts = names.map((name, index) => slider({ label: name, ...ends }, move(index)));
  return {
    node: element("fieldset", {}, element("legend", {}, label), ...parts.map((part) => part.node)),
    show(value) {
      vector = value;
      parts.forEach((part, index) => part.show(value[index]));
    },
  };
}

function buttons({ label, options }, change) {
  const name = uniqueId();
  const radios = options.map(([value]) =>
    element("input", { type: "radio", name, value, onchange: () => change(value) }),
  );
  const chips = radios.map((radio, index) => element("label", {}, radio, options[index][1]));
  return {
    node: element("fieldset", { class: "qcog-choice" }, element("legend", {}, label), element("div", {}, ...chips)),
    show: (value) => radios.forEach((radio) => (radio.checked = radio.value === value)),
  };
}

function menu({ label, options }, change) {
  const items = options.map(([value, text]) => element("option", { value }, text));
  const id = uniqueId();
  const select = element("select", { id, onchange: () => change(select.value) }, ...items);
  const node = element("div", { class: "qcog-control" }, element("label", { for: id }, label), select);
  return { node, show: (value) => (select.value = value) };
}

// Buttons show every option and take one click. A menu saves room, but keeps its picture waiting
// while the browser's autofill reads the page.
function choice(control, change) {
  const { options } = control;
  if (options.length > MOST_BUTTONS) return menu(control, change);
  if (options.reduce((sum, [, text]) => sum + text.length + 4, 0) <= ONE_ROW) return buttons(control, change);
  // The style sheet shows the buttons where there is room for them beside the picture.
  const both = [buttons(control, change), menu(control, change)];
  return {
    node: element("div", { class: "qcog-list" }, ...both.map(({ node }) => node)),
    show: (value) => both.forEach(({ show }) => show(value)),
  };
}

function toggle({ label }, change) {
  const box = element("input", { type: "checkbox", onchange: () => change(box.checked) });
  const node = element("label", { class: "qcog-switch" }, box, label);
  return { node, show: (value) => (box.checked = value) };
}

function text({ label, limit }, change) {
  const box = element("input", { type: "text", maxlength: limit, oninput: () => change(box.value) });
  const node = element("label", { class: "qcog-control" }, element("span", {}, label), box);
  return { node, show: (value) => box.value === value || (box.value = value) };
}

const BUILDERS = { slider, count, steps, state, choice, switch: toggle, text };

// All of an explorer's controls. `change({ name: value })` hears of each move.
export function controlForm(spec, change) {
  const controls = spec.controls.map((control) => {
    const built = BUILDERS[control.kind](control, (value) => change({ [control.name]: value }));
    built.node.dataset.control = control.name;
    if (control.colour) built.node.style.setProperty("--role", control.colour);
    return { ...control, ...built };
  });
  const folded = controls.filter(({ name }) => spec.show && !spec.show.includes(name));
  const nodes = (some) => some.map(({ node }) => node);
  // Without a form, a browser's autofill reads every control on the page when one of them changes.
  const form = element("form", { class: "qcog-controls", novalidate: "", onsubmit: () => false });
  form.append(...nodes(controls.filter((control) => !folded.includes(control))));
  if (folded.length) {
    const summary = element("summary", {}, folded.length < controls.length ? "More controls" : "Controls");
    form.append(element("details", { class: "qcog-more" }, summary, element("div", {}, ...nodes(folded))));
  }
  let shown = {};
  return {
    node: form,
    stop: () => controls.forEach((control) => control.stop?.()),
    show(values) {
      const moved = controls.filter(({ name }) => shown[name] !== values[name]);
      shown = values;
      for (const control of moved) control.show(values[control.name]);
      for (const { node, when } of moved.length ? controls : []) {
        node.toggleAttribute("hidden", !Object.entries(when ?? {}).every(([other, wanted]) => wanted.includes(values[other])));
      }
    },
    // A control with no colour of its own takes that of the mark that drags it.
    colourLike(handles) {
      for (const { name, node } of controls.filter(({ colour }) => !colour)) {
        const handle = handles.find(({ turn, slide, colour }) => colour && (turn === name || slide?.includes(name)));
        if (handle) alter(node, "style", `--role:${handle.colour}`);
      }
    },
  };
}
