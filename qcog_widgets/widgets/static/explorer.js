// Moves controls and swaps pictures. It knows no model: every number comes from Python.
import { alter, button, element, keepKeys, lessonName } from "./dom.js";
import { serveAnswerButtons } from "./answers.js";
import { calculationFold } from "./calculation.js";
import { Channel } from "./channel.js";
import { controlForm } from "./controls.js";
import { downloadMenu, saveDownload } from "./downloads.js";
import { drawingArea } from "./drawing.js";
import { glider } from "./glide.js";
import { handleLayer } from "./handles.js";
import { heightHolder } from "./height.js";
import { claimKey, decodeSettings, encodeSettings, followLinks } from "./links.js";
import { leavePresenting, presentButton } from "./presenting.js";
import { sceneRow } from "./scenes.js";
import { settingsStore } from "./settings.js";

const NARROW_BELOW = 560;
// A phone on its side. Outside a lesson, a short window may be a frame that grows with its content.
const sideways = () => lessonName() && innerHeight < 480;

function render({ model, el }) {
  const claim = claimKey(model.get("_spec").key);
  const spec = { ...model.get("_spec"), key: claim.key };
  const store = settingsStore(spec);
  let confirmed = spec.values;
  let layout = innerWidth < NARROW_BELOW || sideways() ? "narrow" : "wide";
  let picture, painting, settling;
  let unsaved = false;
  // The last request of a glide's passing stages, which Python may refuse without harm.
  let passing = 0;
  // The request that carries a link's or a reload's settings, which Python may refuse.
  let restoring = null;

  const values = () => ({ ...confirmed, ...channel.unconfirmed() });
  const wanted = () => ({ ...values(), ...glide.target });

  function send(changes) {
    channel.draw(changes);
    showValues();
  }

  function change(changes) {
    glide.finish();
    scenes.changed(changes);
    unsaved = true;
    say();
    send(changes);
  }

  function go(target, smoothly = root.dataset.state === "live") {
    controls.stop();
    scenes.leaveFor(target);
    unsaved = true;
    say();
    glide.start(values(), { ...glide.target, ...target }, smoothly);
  }

  // A number that is still being typed counts. Not every browser ends the typing at a tap or a key.
  function finishTyping() {
    if (root.contains(document.activeElement) && document.activeElement.type === "number") {
      root.focus({ preventScroll: true });
    }
  }

  function showPlanned(place, smoothly) {
    finishTyping();
    go(scenes.planned(place), smoothly);
  }

  function reset() {
    go(spec.values);
    scenes.arrive(spec.values);
  }

  function restore(target, complaint, typed) {
    go(target ?? spec.values, false);
    scenes.arrive(values(), typed);
    unsaved = false;
    restoring = { id: channel.waiting ? channel.sent + 1 : channel.sent, complaint };
    if (!target) say(complaint);
  }

  function save() {
    if (unsaved) store.save(wanted(), scenes.typed());
    // What Python has yet to confirm may still be refused.
    unsaved &&= Object.keys(channel.unconfirmed()).length > 0;
  }

  function showValues() {
    controls.show(values());
    scenes.show(wanted());
  }

  function showPicture(next, text) {
    picture = next;
    frame.style.setProperty("--shape", picture.width / picture.height);
    drawing.show(picture.svg);
    // "p < 0.05" stays on one line.
    caption.firstChild.data = text.replace(/ ([=<>≤≥≈]) /g, "\u00a0$1\u00a0");
    beforePainting();
  }

  // Several replies may arrive between two paints; the rest of the page needs only the last.
  function beforePainting() {
    painting ??= requestAnimationFrame(() => {
      painting = null;
      handles.show(picture);
      controls.colourLike(picture.handles);
      calculation.follow(picture);
      showValues();
    });
  }

  // Given a whole screen, a short picture such as a few bars fills more of it in its narrow layout.
  function bestLayout() {
    if (root.clientWidth < NARROW_BELOW || sideways()) return "narrow";
    if (!root.closest(".qcog-slide, .qcog-presenting")) return "wide";
    const area = ({ width, height }) => width * height * Math.min(frame.clientWidth / width, frame.clientHeight / height) ** 2;
    return area(spec.pictures.narrow) > area(spec.pictures.wide) ? "narrow" : "wide";
  }

  function say(...message) {
    notice.replaceChildren(...message);
  }

  function unfold(open) {
    root.toggleAttribute("data-folded", !open);
    opener.setAttribute("aria-expanded", open);
    measure();
  }

  // Of an explorer that is taller than the screen, the picture matters most.
  function reveal() {
    root.dispatchEvent(new Event("qcog-link", { bubbles: true }));
    if (root.offsetHeight <= innerHeight) root.scrollIntoView({ block: "center" });
    else frame.scrollIntoView({ block: "start" });
  }

  function onFrame(reply, mine) {
    if (reply.values) confirmed = reply.values;
    if (reply.layout === layout) showPicture(reply.picture, reply.caption);
    else if (reply.picture && !mine) channel.draw();
    beforePainting();
    const complaint = mine && reply.id >= restoring?.id && restoring.complaint;
    if (complaint) restoring = null;
    if (reply.error && complaint) {
      send(spec.values);
      store.saveForTab(spec.values);
      say(`${complaint} ${reply.error}`);
    } else if (reply.error && !(mine && reply.id <= passing)) {
      say(reply.error);
    }
    clearTimeout(settling);
    settling = setTimeout(() => {
      save();
      // A screen reader hears the caption once the hand has stopped, not sixty times a second.
      if (reply.id !== 1) spoken.textContent = caption.textContent;
    }, 500);
  }

  function onState(state) {
    alter(root, "data-state", state);
    lost.toggleAttribute("hidden", state !== "lost");
  }

  async function copyLink() {
    finishTyping();
    const link = `${location.href.split("#")[0]}#${encodeSettings(spec, wanted())}`;
    const box = element("input", { type: "text", readonly: "", value: link, "aria-label": "Link" });
    // A page served to the room over plain HTTP has no clipboard.
    const copied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
    say(copied ? "Link copied." : "Copy this link:", box);
    box.select();
  }

  function requestDownload(format) {
    finishTyping();
    channel.post({ kind: "download", format, values: wanted() });
  }

  function onDownload(reply) {
    if (reply.error) say(reply.error);
    else if (reply.format === "calculation") calculation.show(reply);
    else saveDownload(spec.key, reply);
  }

  const glide = glider(spec.controls, (stage, last) => {
    send(stage);
    if (!last) passing = channel.sent;
  });
  const controls = controlForm(spec, change);
  const scenes = sceneRow(spec, wanted, go);
  const handles = handleLayer(spec.controls, wanted, change);
  const calculation = calculationFold(() => confirmed, (values) => channel.post({ kind: "download", format: "calculation", values }));
  const drawing = drawingArea();
  const stage = element("div", { class: "qcog-stage" }, drawing.node, handles.node);
  const frame = element("div", { class: "qcog-picture" }, stage);
  const caption = element("p", { class: "qcog-caption" }, spec.caption);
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
    "data-key": model.get("_spec").key,
    "data-name": spec.full_name,
    "data-state": "starting",
    "data-layout": layout,
    "data-qcog-steps": (spec.scenes?.length ?? 1) - 1,
  });
  keepKeys(root);
  const tools = [
    button("Reset", reset),
    presentButton(root, (by) => showPlanned(scenes.further(by))),
    ...(lessonName() ? [button("Link", copyLink)] : []),
    downloadMenu(requestDownload),
  ];
  const words = element("div", { class: "qcog-words" }, lost, notice, caption, spoken);
  const opener = button(spec.title, () => unfold(root.hasAttribute("data-folded")));
  const parts = [
    element("p", { class: "qcog-title" }, spec.folded ? opener : spec.title),
    element("div", { class: "qcog-apparatus" }, element("div", { class: "qcog-result" }, frame, words), scenes.node, controls.node),
    calculation.node,
    element("div", { class: "qcog-tools" }, ...tools),
  ];
  const body = root.appendChild(element("div", { class: "qcog-body" }, ...parts));

  const channel = new Channel(model, model.get("_spec"), { layout: () => layout, onFrame, onDownload, onState });
  showPicture(spec.pictures[layout], spec.caption);
  el.replaceChildren(root);
  const measure = heightHolder(root, body, caption);
  if (spec.folded) unfold(false);

  const kept = store.load();
  if (kept) restore(kept.values, "Your earlier settings could not be used, so this is the starting picture.", kept.typed);
  else send({});
  const stopFollowing = followLinks(spec, (link) => {
    leavePresenting(root);
    if (spec.folded) unfold(true);
    save();
    restore(decodeSettings(spec, link), "This link is damaged, so this is the starting picture.");
    store.saveForTab(values());
    // Pictures further up may still be arriving, and would push this one down.
    for (const delay of [0, 300, 900]) setTimeout(reveal, delay);
  });

  const resizing = new ResizeObserver(() => {
    // Resizing from within the observer would be reported as a loop.
    requestAnimationFrame(measure);
    const fitting = bestLayout();
    if (!root.clientWidth || fitting === layout) return;
    requestAnimationFrame(() => (root.dataset.layout = layout));
    layout = fitting;
    if (root.dataset.state === "starting") {
      requestAnimationFrame(() => showPicture(spec.pictures[layout], spec.caption));
    }
    channel.draw();
  });
  for (const part of [body, words]) resizing.observe(part);

  // A deck says which planned scene is due, and a vote hands over its counts.
  root.addEventListener("qcog-step", ({ detail: { step, entering } }) => {
    if (step === null) return finishTyping(), controls.stop();
    showPlanned(spec.scenes ? step : -1, entering ? false : undefined);
  });
  root.printStep = (copy, step) => {
    if (!spec.stills || scenes.typed()) return;
    copy.querySelector(".qcog-drawing").innerHTML = spec.stills[step].svg;
    const { width, height } = copy.querySelector("svg").viewBox.baseVal;
    copy.querySelector(".qcog-picture").style.setProperty("--shape", width / height);
    copy.querySelector(".qcog-caption").textContent = spec.stills[step].caption;
  };
  root.addEventListener("qcog-set", ({ detail }) => change(detail));

  const closing = new AbortController();
  const listen = (target, type, listener) => target.addEventListener(type, listener, { signal: closing.signal });
  listen(window, "pagehide", () => (finishTyping(), save()));
  listen(document, "visibilitychange", save);
  listen(window, "qcog-forget", () => (scenes.forget(), restore(spec.values)));
  serveAnswerButtons();
  return () => {
    closing.abort();
    claim.release();
    stopFollowing();
    resizing.disconnect();
    channel.close();
  };
}

export default { render };
