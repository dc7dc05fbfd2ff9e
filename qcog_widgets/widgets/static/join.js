// The phone's page. An answer stays in this browser until the server says that it is stored.
import { button, element, ifStorageAllowed } from "./dom.js";
import { openLine } from "./line.js";

const NOTICES = {
  waiting: ["You are in", "The next question will appear here. Keep this page open."],
  answered: ["✓ Your answer is saved", "Look up. The next question will appear here."],
  late: ["The vote had closed", "Your answer was not counted. The next question will appear here."],
  sending: ["Sending your answer…", "Keep this page open."],
  trouble: ["One moment", "The lecturer’s computer cannot save answers just now. This page keeps trying."],
  rehearsal: ["This is a rehearsal", "The class on the screen is simulated, and no answers are taken."],
  full: ["This vote is full", "It has as many people as it can take."],
};
const LECTURE_MS = 4 * 3600 * 1000;
const main = document.querySelector("main");
const status = document.querySelector("footer");

const kept = (name) => ifStorageAllowed(() => JSON.parse(localStorage.getItem(`qcog:${name}:1`)));
const keep = (name, value) => (ifStorageAllowed(() => localStorage.setItem(`qcog:${name}:1`, JSON.stringify(value))), value);
const randomName = () => [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

const phone = kept("phone") ?? keep("phone", randomName());
// { round, choices, whole, time }: the taps so far, and whether they answer every question.
let draft = Date.now() - kept("draft")?.time < LECTURE_MS ? kept("draft") : null;
let state, shown, retrying;
let late = false;

const greet = () => line.send(draft?.whole ? { phone, round: draft.round, choices: draft.choices } : { phone });

function choose(choice, taps) {
  const choices = [...taps, choice];
  draft = keep("draft", { round: state.round, choices, whole: choices.length === state.questions.length, time: Date.now() });
  if (draft.whole) greet();
  draw();
}

function question() {
  const taps = draft?.round === state.round ? draft.choices : [];
  const [text, options] = state.questions[taps.length];
  // The second tap of a double tap must not answer a question that nobody has read.
  const tap = (event, choice) => (taps.length && event.detail > 1 && event.timeStamp - drawnAt < 300) || choose(choice, taps);
  const drawnAt = performance.now();
  const short = options.length > 4 && options.every((option) => option.length < 7);
  return [
    element("p", { class: "story" }, state.story),
    element("small", {}, state.questions.length > 1 ? `Question ${taps.length + 1} of ${state.questions.length}` : ""),
    element("h1", { tabindex: -1 }, text),
    element(
      "div",
      { class: short ? "options scale" : "options" },
      ...options.map((option, choice) => button(option, (event) => tap(event, choice), { class: "qcog-option" })),
    ),
  ];
}

function draw() {
  const sending = state.show === "ask" && draft?.round === state.round && draft.whole;
  const show = sending ? "sending" : state.show === "waiting" && late ? "late" : state.show;
  // Drawing the same question again would take a button from under a finger.
  const screen = `${show} ${state.round} ${draft?.round === state.round ? draft?.choices.length : 0}`;
  if (screen === shown) return;
  shown = screen;
  main.dataset.show = show;
  const [heading, advice] = NOTICES[show] ?? [];
  main.replaceChildren(...(heading ? [element("h1", { tabindex: -1 }, heading), element("p", {}, advice)] : question()));
  main.querySelector("h1").focus({ preventScroll: true });
  scrollTo(0, 0);
}

const line = openLine("/join/socket", {
  onOpen: greet,
  onDown: () => (status.textContent = "No connection. Trying again…"),
  onMessage({ receipt, ...next }) {
    status.textContent = "";
    state = next;
    const mine = draft?.round;
    late = state.show === "waiting" && (receipt ? !receipt.saved : late);
    if (receipt?.saved ? receipt.round === mine : state.show === "answered" && state.round === mine) draft = keep("draft", null);
    // Refused while its vote is open, the answer is no use. Refused otherwise, it waits for a reopening.
    else if (state.show === "ask" && state.round === mine && receipt?.round === mine) draft = keep("draft", null);
    else if (state.show === "ask" && state.round === mine && draft.whole) greet();
    clearTimeout(retrying);
    if (state.show === "trouble") retrying = setTimeout(greet, 2000);
    draw();
  },
});
// Another tab of this browser has answered, or moved on to the second question.
addEventListener("storage", () => ((draft = kept("draft")), greet()));
