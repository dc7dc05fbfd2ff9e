// A vote: how many have answered, until the lecturer reveals and its explorer is given the counts.
import { alter, button, element, keepKeys } from "./dom.js";
import { handCounts } from "./vote-hands.js";
import { lecternLine } from "./vote-lectern.js";

const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

function render({ model, el }) {
  const spec = model.get("_spec");
  const lectern = spec.served ? lecternLine() : null;
  // The latest that the server has said.
  const room = { line: lectern ? "connecting" : "none", class: "", answers: 0 };
  let stage = "idle";
  let box, explorer, handedOver;

  const heads = (counts) => total(spec.rows.map((row, at) => (row.heads ? total(counts[at]) : 0)));
  const hands = handCounts(spec, draw);
  // Text nodes change in place: a new node would make the deck measure its slide again.
  const [number, words, standing, address] = Array.from({ length: 4 }, () => document.createTextNode(""));
  const code = element("img", { alt: "QR code for joining" });
  const invitation = element("div", { class: "qcog-invitation" }, code, element("p", {}, address));
  const pool = element("input", { type: "checkbox", onchange: draw });
  const pooling = element("label", {}, pool, " Pool with earlier classes");
  const opener = button("Open", () => move("open"));
  const revealer = button("Reveal", () => move("revealed"), { class: "qcog-outside-deck" });
  const asked = spec.asked.map(([text, options]) =>
    element("div", { class: "qcog-asked" }, element("b", {}, text), element("ul", {}, ...options.map((option) => element("li", {}, option)))),
  );
  const hint = element("p", { class: "qcog-hint" }, "The question is on your phone.");
  const count = element("p", { class: "qcog-count" }, element("b", {}, number), " ", words);
  const root = element(
    "div",
    { class: "qcog qcog-vote", role: "group", "aria-label": "Vote", "data-qcog-steps": 1 },
    element("div", { class: "qcog-collecting" }, element("div", {}, ...asked, hint, count), invitation),
    element("div", { class: "qcog-vote-tools" }, element("p", { role: "status" }, standing), pooling, opener, revealer, hands.node),
  );

  function status(typed) {
    if (room.line === "none") return "Ask for a show of hands, and type the counts.";
    if (room.line === "refused") return "Only the lecturer’s secret link runs this vote. Typed counts work.";
    if (room.line !== "up") return "Reaching the room… Typed counts work meanwhile.";
    if (room.trouble) return room.trouble;
    if (room.class === "simulated") return "Simulated class: a rehearsal. Turn it off at /room.";
    const sources = typed ? ` ${room.answers} by phone and ${typed} typed.` : "";
    const reach = room.join.address || stage === "revealed" ? "" : " For phones, start with --share.";
    return `${room.name ?? "Preparing the vote"}${room.open || stage === "revealed" ? "" : ": closed"}.${sources}${reach}`;
  }

  function draw() {
    const typed = hands.counts();
    const answers = room.answers + heads(typed);
    alter(root, "data-answers", answers);
    root.toggleAttribute("data-revealed", stage === "revealed");
    if (box) alter(box, "data-vote", stage);
    root.toggleAttribute("data-warning", Boolean(room.trouble) || room.class === "simulated" || room.line === "down");
    [number.data, standing.data] = [answers, status(heads(typed))];
    words.data = `${room.class === "simulated" ? "simulated " : ""}${answers === 1 ? "answer" : "answers"}`;
    invitation.hidden = !room.join?.address;
    hint.hidden = invitation.hidden || asked.length > 0;
    if (room.join?.address) alter(code, "src", room.join.code), (address.data = room.join.address);
    pooling.hidden = !(stage === "revealed" && room.pooled && heads(room.pooled) > heads(room.counts));
    opener.firstChild.data = stage === "idle" ? "Open" : "Reopen";
    opener.hidden = stage === "open" ? room.open !== false : stage === "idle" ? room.line !== "up" : Boolean(root.closest(".qcog-slide"));
    revealer.hidden = stage === "revealed";
    // Out of sight, the picture is kept up to date for the PDF.
    if (stage !== "open") handOver(typed);
  }

  function handOver(typed) {
    const pooled = pool.checked && !pooling.hidden;
    const collected = pooled ? room.pooled : room.counts;
    const counts = typed.map((row, at) => row.map((count, column) => count + (collected?.[at][column] ?? 0)));
    const detail = { counts: counts.join(";"), whose: room.class === "simulated" ? "simulated" : pooled ? "pooled" : "class" };
    if (!explorer || handedOver === (handedOver = JSON.stringify(detail))) return;
    explorer.dispatchEvent(new CustomEvent("qcog-set", { detail }));
  }

  function move(next) {
    stage = next;
    // Until the server says otherwise, so that no button flashes by.
    [room.open, handedOver] = [next === "open" || undefined, null];
    lectern?.tell(vote);
    foldHands();
    draw();
  }

  function foldHands() {
    const noPhones = room.line === "none" || room.line === "refused" || (room.join && !room.join.address);
    hands.node.open = stage !== "revealed" && Boolean(noPhones);
  }

  const vote = {
    id: spec.id,
    stage: () => stage,
    hear(news) {
      const first = (news.join && !room.join) || news.line === "refused";
      Object.assign(room, "answers" in news && { counts: null, pooled: null }, news);
      hands.useClass(room.class);
      if (news.wording) hands.showWording(news.wording);
      if (first && !hands.node.open) foldHands();
      draw();
    },
  };

  // The explorer is the next widget in the box, and may arrive later than this one.
  function findExplorer() {
    box = root.closest(".qcog-vbox, .widget-vbox");
    if (box) alter(box, "data-vote", stage);
    explorer = box?.querySelector(".qcog-explorer");
    if (!explorer) return;
    arrivals.disconnect();
    // Only the vote sets its values.
    explorer.removeAttribute("data-qcog-steps");
    draw();
  }
  const arrivals = new MutationObserver(findExplorer);
  arrivals.observe(document.body, { subtree: true, childList: true });

  root.addEventListener("qcog-step", ({ detail: { step } }) => move(step === null ? "idle" : step ? "revealed" : "open"));
  // On paper, a vote is a show of hands.
  root.printStep = (copy, step) => {
    copy.toggleAttribute("data-revealed", step > 0);
    copy.closest("[data-vote]")?.setAttribute("data-vote", step ? "revealed" : "open");
    copy.querySelector(".qcog-hands").open = !step;
    for (const box of copy.querySelectorAll("input[type=number]")) [box.value, box.placeholder] = ["", ""];
  };
  // "Forget my answers" empties every explorer.
  addEventListener("qcog-forget", () => setTimeout(() => ((handedOver = null), draw())));
  keepKeys(root);
  hands.useClass("");
  foldHands();
  el.replaceChildren(root);
  findExplorer();
  draw();
  lectern?.add(vote);
  return () => (arrivals.disconnect(), lectern?.remove(vote));
}

export default { render };
