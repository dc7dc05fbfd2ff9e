// The form in which the user confirms which columns and answers mean what.
import { button, element, uniqueId } from "./dom.js";

const QUESTIONS = { a: "Question A", b: "Question B" };
const TURNS = { first: "First answer", second: "Second answer" };
const POSITIONS = { a_position: "Position of A", b_position: "Position of B" };
const A_FIRST = { a: "A, in the A-first branch", b: "B, in the A-first branch" };
const B_FIRST = { a2: "A, in the B-first branch", b2: "B, in the B-first branch" };
// Each design's description, and the roles that need a column.
const DESIGNS = {
  "": ["Choose…", {}],
  order: ["A column for each question, and one for the order", { ...QUESTIONS, order: "Order" }],
  turns: ["Columns for the first and second answers, and one for the order", { ...TURNS, order: "Order" }],
  positions: [
    "A column for each question, and one for each question’s position",
    { ...QUESTIONS, ...POSITIONS },
  ],
  branches: ["Each question twice, once in each branch", { ...A_FIRST, ...B_FIRST }],
  files: ["This file had A first, and a second file had B first", QUESTIONS],
};
const KINDS = { words: "Words or codes", ratings: "Ratings on a scale" };
// What a label can mean, by the name of `analyse`'s option, in each list of labels.
const MEANINGS = {
  order: { a_first: "A first", b_first: "B first" },
  answers: { yes: "Yes", no: "No" },
  b: { yes_b: "Yes", no_b: "No" },
};
// What was said of one question's column is not true of another's, so it has to be said again.
const DEPENDENTS = { a: ["a_position", "a2", "other_a"], b: ["b_position", "b2", "other_b"] };

function labelled(text, control) {
  control.id = uniqueId();
  return element("div", { class: "qcog-field" }, element("label", { for: control.id }, text), control);
}

// `options` are [value, text] pairs, and the first stands until another is chosen.
function menu(options, value, onchange) {
  const select = element("select", { onchange: () => onchange(select.value) });
  for (const [key, text] of options) select.add(new Option(text, key, false, key === value));
  return select;
}

export class Mapping {
  node = element("div", { class: "qcog-mapping" });
  second = null;
  meanings = { order: new Map(), answers: new Map(), b: new Map() };

  // `lookAt(file, rare)` resolves to a file's overview, or to nothing if it was refused.
  constructor(file, { columns, design, suggestion }, lookAt) {
    Object.assign(this, { file, columns, lookAt, rare: false });
    this.state = { design };
    for (const [name, value] of Object.entries(suggestion)) {
      if (!Array.isArray(value)) this.state[name] = String(value);
      else
        for (const label of value)
          this.meanings[name in MEANINGS.order ? "order" : "answers"].set(label, name);
    }
    this.draw();
  }

  roles() {
    return DESIGNS[this.state.design][1];
  }

  // The columns chosen for these roles, in whichever file they are.
  chosen(...roles) {
    const own = roles
      .filter((role) => role in this.roles())
      .map((role) => this.columns[this.state[role] - 1]);
    const others = (this.state.design === "files" && this.second?.columns) || [];
    const namesake = (role) =>
      others.find(({ heading }) => heading === this.columns[this.state[role] - 1]?.heading);
    const copies = roles.map((role) => others[this.state[`other_${role}`] - 1] ?? namesake(role));
    return [...own, ...copies].filter(Boolean);
  }

  // The lists of labels to be given a meaning: [group, legend, columns].
  lists() {
    const order =
      "order" in this.roles() ? [["order", "What each order value means", this.chosen("order")]] : [];
    if (this.isRated()) return order;
    if (!this.state.apart || this.state.design === "turns") {
      return [...order, ["answers", "What each answer means", this.answers()]];
    }
    const toA = ["answers", "What each answer to A means", this.chosen("a", "a2")];
    return [...order, toA, ["b", "What each answer to B means", this.chosen("b", "b2")]];
  }

  answers() {
    return this.chosen("a", "b", "a2", "b2", "first", "second");
  }

  isRated() {
    return this.state.kind ? this.state.kind === "ratings" : this.answers().some((column) => column.rated);
  }

  files() {
    return this.state.design === "files" && this.second ? [this.file, this.second.file] : [this.file];
  }

  // What is still to be chosen, in words; nothing when the form is complete.
  missing() {
    if (!this.state.design) {
      return "Say how the file records the order. If it does not, export again with the display order, or rerun the survey: there is no test without it.";
    }
    const empty = Object.entries(this.roles()).find(([role]) => !this.state[role]);
    if (empty) return `Choose the column for “${empty[1]}”.`;
    if (this.state.design === "files" && !this.second) return "Choose the B-first file.";
    // Python would infer a missing half from the file, against the "Leave out" that is on show.
    const options = this.options();
    for (const [group, legend, columns] of this.lists()) {
      if (unlisted(columns) && !this.rare) return `Under “${legend}”, list the rare values first.`;
      const unused = Object.entries(MEANINGS[group]).find(([meaning]) => !options[meaning]);
      if (unused && shares(columns).size > 1) return `Under “${legend}”, mark a value as “${unused[1]}”.`;
    }
  }

  options() {
    const { state } = this;
    const rated = this.isRated();
    const options = {};
    const numbers = [...Object.keys(this.roles()), "count", ...(rated ? ["lowest", "highest"] : [])];
    for (const name of numbers) if (state[name]) options[name] = +state[name];
    const others = ["a_name", "b_name", "keep_unfinished", ...(rated ? ["cut"] : [])];
    for (const name of others) if (state[name]) options[name] = state[name];
    for (const role of state.design === "files" ? ["a", "b"] : []) {
      if (state[`other_${role}`]) options[`${role}2`] = +state[`other_${role}`];
    }
    for (const [group, , columns] of this.lists()) {
      for (const label of shares(columns).keys()) {
        const meaning = this.meanings[group].get(label);
        if (meaning) (options[meaning] ??= []).push(label);
      }
    }
    return options;
  }

  draw() {
    const focused = this.node.contains(document.activeElement) && document.activeElement.name;
    const designs = Object.entries(DESIGNS).map(([key, [text]]) => [key, text]);
    const design = this.choice("design", "How the file records the order", designs);
    design.classList.add("qcog-wide");
    this.node.replaceChildren(design, ...(this.state.design ? this.fields() : []));
    if (focused) this.node.querySelector(`[name="${focused}"]`)?.focus();
  }

  fields() {
    const { design, count } = this.state;
    const rated = this.isRated();
    const more = element(
      "div",
      { class: "qcog-mapping" },
      this.typed("a_name", "Short name for A"),
      this.typed("b_name", "Short name for B"),
      this.column("count", "Number of people in each row", this.columns, "One person a row"),
      this.tick("keep_unfinished", "Keep unfinished responses that answer both"),
    );
    if (design !== "turns" && !rated) more.append(this.tick("apart", "B is coded differently from A"));
    const fold = element("details", { class: "qcog-wide" }, element("summary", {}, "More options"), more);
    fold.open = this.node.querySelector("details")?.open || count;
    return [
      ...Object.entries(this.roles()).map(([role, text]) => this.column(role, text, this.columns)),
      ...(design === "files" ? this.secondFile() : []),
      this.choice("kind", "The answers are", Object.entries(KINDS), rated ? "ratings" : "words"),
      ...(rated ? this.scale() : []),
      ...this.lists().map((list) => this.list(...list)),
      fold,
    ];
  }

  set(name, value) {
    if (name in DEPENDENTS && this.state[name]) {
      for (const role of DEPENDENTS[name]) this.state[role] = "";
      this.meanings.order.clear();
    }
    this.state[name] = value;
    this.draw();
  }

  choice(name, text, options, value = this.state[name]) {
    const select = menu(options, value, (next) => this.set(name, next));
    select.name = name;
    return labelled(text, select);
  }

  column(name, text, columns, none = "Choose…") {
    const options = columns.map(({ position, heading }) => [
      `${position}`,
      `${position}. ${heading.slice(0, 90)}`,
    ]);
    return this.choice(name, text, [["", none], ...options]);
  }

  typed(name, text, attributes = { type: "text" }) {
    const oninput = ({ target }) => (this.state[name] = target.value.trim());
    return labelled(text, element("input", { name, value: this.state[name] ?? "", oninput, ...attributes }));
  }

  tick(name, text) {
    const box = element("input", { type: "checkbox", name, onchange: () => this.set(name, box.checked) });
    box.checked = Boolean(this.state[name]);
    return element("label", { class: "qcog-switch" }, box, text);
  }

  scale() {
    const offers = element("datalist", { id: uniqueId() });
    for (const value of shares(this.answers()).keys()) offers.append(element("option", { value }));
    return [
      this.typed("cut", "Lowest rating that means yes", { type: "text", list: offers.id }),
      this.typed("lowest", "Bottom of the scale (optional)", { type: "number", step: "any" }),
      this.typed("highest", "Top of the scale (optional)", { type: "number", step: "any" }),
      offers,
    ];
  }

  list(group, legend, columns) {
    const meanings = this.meanings[group];
    const options = [["", "Leave out"], ...Object.entries(MEANINGS[group])];
    const rows = [...shares(columns)].map(([label, people]) => {
      const select = menu(options, meanings.get(label), (next) => meanings.set(label, next));
      return labelled(`${label} (${people.toLocaleString("en")})`, select);
    });
    const rest = unlisted(columns);
    if (rest) {
      const fate = this.rare ? "They are left out" : "They could be names, so they are not listed";
      rows.push(element("p", {}, `Rows with rare values: ${rest.toLocaleString("en")}. ${fate}.`));
      if (!this.rare) rows.push(button("List the rare values", () => this.listRare()));
    }
    if (!rows.length)
      rows.push(element("p", {}, "Choose the columns first. Names and addresses are never listed."));
    return element("fieldset", { class: "qcog-meanings" }, element("legend", {}, legend), ...rows);
  }

  async listRare() {
    for (const source of [this, this.second].filter(Boolean)) {
      const overview = await this.lookAt(source.file, true);
      if (!overview) return;
      source.columns = overview.columns;
    }
    this.rare = true;
    this.draw();
    [...this.node.querySelectorAll(".qcog-meanings select")].at(-1)?.focus();
  }

  secondFile() {
    this.picker ??= labelled("The B-first file", element("input", { type: "file" }));
    this.picker.onchange = async ({ target }) => {
      const [file] = target.files;
      const overview = file && (await this.lookAt(file, this.rare));
      this.second = overview ? { file, columns: overview.columns } : null;
      this.state.other_a = this.state.other_b = "";
      this.draw();
    };
    const copy = ([role, text]) =>
      this.column(`other_${role}`, `${text} in that file`, this.second.columns, "The same heading");
    return [this.picker, ...(this.second ? Object.entries(QUESTIONS).map(copy) : [])];
  }
}

const unlisted = (columns) => columns.reduce((rows, column) => rows + column.unlisted, 0);

// How many people gave each label, over several columns.
function shares(columns) {
  const people = new Map();
  for (const [label, count] of columns.flatMap((column) => column.values)) {
    people.set(label, (people.get(label) ?? 0) + count);
  }
  return people;
}
