// Moves controls and swaps pictures. It knows no model: every number comes from Python.
import { alter, button, element, lessonName } from "./dom.js";
import { serveAnswerButtons } from "./answers.js";
import { Channel } from "./channel.js";
import { buildControl } from "./controls.js";
import { savePdf, savePng, saveSvg } from "./downloads.js";
import { drawingArea } from "./drawing.js";
import { handleLayer } from "./handles.js";
import { heightHolder } from "./height.js";
import { decodeSettings, encodeSettings, followLinks, keepSettings, keptSettings } from "./links.js";
import { leavePresenting, presentButton } from "./presenting.js";

const NARROW_BELOW = 560;
const same = (one, other) => String(one) === String(other);

function render({ model, el }) {
  const spec = model.get("_spec");
  let confirmed = spec.values;
  let layout = window.innerWidth < NARROW_BELOW ? "narrow" : "wide";
  let picture, painting, settling, shown = {};
  let lastPreset = -1;
  // The request that carries a link's or a reload's settings, which Python may refuse.
  let restoring = null;

  const values = () => ({ ...confirmed, ...channel.unconfirmed() });
  const isCurrent = ([, preset]) => Object.keys(preset).every((name) => same(preset[name], shown[name]));

  function change(changes) {
    say("");
    channel.draw(changes);
    showValues();
  }

  function jump(target) {
    controls.forEach((control) => control.stop?.());
    change(target);
  }

  function showPreset(index) {
    lastPreset = index;
    jump(spec.presets[index][1]);
  }

  function stepPresets(by) {
    const here = lastPreset < 0 ? spec.presets.findIndex(isCurrent) : lastPreset;
    const next = Math.min(spec.presets.length - 1, Math.max(0, here + by));
    if (next >= 0) showPreset(next);
  }

  function showValues() {
    const [before, now] = [shown, (shown = values())];
    const moved = spec.controls.filter(({ name }) => before[name] !== now[name]);
    if (!moved.length) return;
    spec.controls.forEach((control, index) => {
      if (moved.includes(control)) controls[index].show(now[control.name]);
      const needs = Object.entries(control.when ?? {});
      controls[index].node.toggleAttribute("hidden", !needs.every(([other, wanted]) => wanted.includes(now[other])));
    });
    spec.presets.forEach((preset, index) => alter(presets[index], "aria-pressed", isCurrent(preset)));
  }

  function showPicture(next, text) {
    const shape = next.width / next.height;
    if (shape !== picture?.width / picture?.height) bench.style.setProperty("--shape", shape);
    picture = next;
    drawing.show(picture.svg);
    // "p < 0.05" stays on one line.
    const words = text.replace(/ ([=<>≤≥≈]) /g, "\u00a0$1\u00a0");
    if (caption.textContent !== words) caption.textContent = words;
    beforePainting();
  }

  // Several replies may arrive between two paints; the rest of the page needs only the last.
  function beforePainting() {
    painting ??= requestAnimationFrame(() => {
      painting = null;
      handles.show(picture);
      showValues();
    });
  }

  function say(...message) {
    notice.replaceChildren(...message.filter(Boolean));
  }

  // Of an explorer that is taller than the screen, the picture matters most.
  function reveal() {
    if (root.offsetHeight <= innerHeight) root.scrollIntoView({ block: "center" });
    else stage.scrollIntoView({ block: "start" });
  }

  function restore(target, complaint) {
    lastPreset = -1;
    jump(target ?? spec.values);
    restoring = { id: channel.sent, complaint };
    if (!target) say(complaint);
  }

  function onFrame(reply, mine) {
    if (reply.values) confirmed = reply.values;
    if (reply.layout === layout) showPicture(reply.picture, reply.caption);
    else if (reply.picture && !mine) channel.draw();
    beforePainting();
    if (reply.error && mine && reply.id === restoring?.id) {
      const { complaint } = restoring;
      jump(spec.values);
      say(`${complaint} ${reply.error}`);
    } else if (reply.error) {
      say(reply.error);
    }
    // A screen reader hears the caption once the hand has stopped, not sixty times a second.
    clearTimeout(settling);
    if (reply.id !== 1) settling = setTimeout(() => (spoken.textContent = caption.textContent), 600);
  }

  function onState(state) {
    alter(root, "data-state", state);
    lost.toggleAttribute("hidden", state !== "lost");
  }

  async function copyLink() {
    const link = `${location.href.split("#")[0]}#${encodeSettings(spec, values())}`;
    const box = element("input", { type: "text", readonly: "", value: link, "aria-label": "Link" });
    // A page served to the room over plain HTTP has no clipboard.
    const copied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
    say(copied ? "Link copied." : "Copy this link:", box);
    box.select();
  }

  const controls = spec.controls.map((one) => buildControl(one, (value) => change({ [one.name]: value })));
  const presets = spec.presets.map(([name], index) => button(name, () => showPreset(index)));
  const handles = handleLayer(spec.controls, values, change);
  const drawing = drawingArea();
  const stage = element("div", { class: "qcog-stage" }, drawing.node, handles.node);
  // Without a form, a browser's autofill reads every control on the page when one of them changes.
  const form = element("form", { class: "qcog-controls", novalidate: "", onsubmit: () => false });
  form.append(...controls.map((control) => control.node));
  const bench = element("div", { class: "qcog-bench" }, element("div", { class: "qcog-picture" }, stage), form);
  const caption = element("p", { class: "qcog-caption" });
  const spoken = element("p", { class: "qcog-spoken", "aria-live": "polite" });
  const notice = element("p", { class: "qcog-notice", role: "alert" });
  const remedy = lessonName()
    ? ["Trying again. Your settings and answers are kept. ", button("Reload", () => location.reload())]
    : ["If the kernel has restarted, run the cell again."];
  const lost = element("p", { class: "qcog-lost", role: "alert", hidden: "" }, "Python is not answering. ", ...remedy);
  const root = element("div", {
    class: "qcog qcog-explorer",
    role: "group",
    "aria-label": spec.title,
    "data-key": spec.key,
    "data-name": spec.full_name,
    "data-state": "starting",
    "data-layout": layout,
    // JupyterLab would otherwise take the arrow keys and letters for its own commands.
    "data-lm-suppress-shortcuts": "true",
  });
  const download = (format, save) => button(format, save, { "aria-label": `Download as ${format}` });
  const tools = [
    button("Reset", () => ((lastPreset = -1), jump(spec.values))),
    presentButton(root, stepPresets),
    ...(lessonName() ? [button("Link", copyLink)] : []),
    download("SVG", () => saveSvg(spec.key, picture)),
    download("PNG", () => savePng(spec.key, picture)),
    download("PDF", () => channel.post({ kind: "pdf" })),
  ];
  const parts = [
    element("p", { class: "qcog-title" }, spec.title),
    element("div", { class: "qcog-presets", role: "group", "aria-label": "Presets" }, ...presets),
    bench,
    element("div", { class: "qcog-words" }, lost, notice, caption, spoken),
    element("div", { class: "qcog-tools" }, ...tools),
  ];
  const body = root.appendChild(element("div", { class: "qcog-body" }, ...parts));

  const onPdf = ({ pdf, error }) => (error ? say(error) : savePdf(spec.key, pdf));
  const channel = new Channel(model, spec, { layout: () => layout, onFrame, onPdf, onState });
  showPicture(spec.pictures[layout], spec.caption);
  el.replaceChildren(root);

  const kept = keptSettings(spec);
  if (kept) restore(kept, "Your earlier settings could not be used, so this is the starting picture.");
  else change({});
  const stopFollowing = followLinks(spec, (link) => {
    leavePresenting(root);
    restore(decodeSettings(spec, link), "This link is damaged, so this is the starting picture.");
    // Pictures further up may still be arriving, and would push this one down.
    for (const delay of [0, 300, 900]) setTimeout(reveal, delay);
  });

  const measure = heightHolder(root, body, caption);
  const resizing = new ResizeObserver(() => {
    // Resizing from within the observer would be reported as a loop.
    requestAnimationFrame(measure);
    const wanted = root.clientWidth < NARROW_BELOW ? "narrow" : "wide";
    if (!root.clientWidth || wanted === layout) return;
    requestAnimationFrame(() => (root.dataset.layout = layout));
    layout = wanted;
    if (root.dataset.state === "starting") {
      requestAnimationFrame(() => showPicture(spec.pictures[layout], spec.caption));
    }
    channel.draw();
  });
  resizing.observe(body);

  const keep = () => keepSettings(spec, values());
  window.addEventListener("pagehide", keep);
  document.addEventListener("visibilitychange", keep);
  serveAnswerButtons();
  return () => {
    window.removeEventListener("pagehide", keep);
    document.removeEventListener("visibilitychange", keep);
    stopFollowing();
    resizing.disconnect();
    channel.close();
  };
}

export default { render };
