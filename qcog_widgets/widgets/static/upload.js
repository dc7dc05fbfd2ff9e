// Lesson 15's page: give data, check the mapping, read the results.
import { button, element, keepKeys, saveFile, uniqueId } from "./dom.js";
import { UploadLink } from "./upload-link.js";
import { Mapping } from "./upload-mapping.js";

const CELLS = ["A yes, B yes", "A yes, B no", "A no, B yes", "A no, B no"];

const countBoxes = (order) => `
  <fieldset class="qcog-meanings"><legend>People who had ${order} first</legend>
    ${CELLS.map((cell) => `<label class="qcog-field">${cell}<input type="number" min="0"></label>`).join("")}
  </fieldset>`;

// Fixed words only: whatever comes from a file goes in as text nodes. `data-for` names the ways of
// giving data for which a part is shown.
const page = (group, limit) => `
<fieldset class="qcog-stack" aria-label="Your data" data-part="form">
  <fieldset class="qcog-choice" data-part="sources">
    <legend class="qcog-step">1. Give your data</legend>
    <label><input type="radio" name="${group}" value="file" checked>Upload a file</label>
    <label><input type="radio" name="${group}" value="paste">Paste a table</label>
    <label><input type="radio" name="${group}" value="counts" data-part="typing">Type eight counts</label>
  </fieldset>
  <p data-for="file paste" data-part="local">A file is read in memory by the Python behind this page.
    Only counts are kept.</p>
  <div class="qcog-stack" data-for="file paste" data-part="remote">
    <p class="qcog-lost">This page runs on a server, and a file that you choose or paste is sent there.
      It is read in memory and only counts are kept, but you would be trusting whoever runs the server.
      Delete names, emails and IP addresses first, or run the course on your own computer.</p>
    <label class="qcog-switch"><input type="checkbox" data-part="consent">I may send my data to this server</label>
  </div>
  <div class="qcog-stack" data-for="file">
    <label class="qcog-field">CSV, TSV or xlsx, zipped or not, up to ${limit} MB
      <input type="file" accept=".csv,.tsv,.txt,.xlsx,.zip" data-part="picker"></label>
    <div class="qcog-row">
      <button type="button" data-part="tryExample">Try the synthetic example</button>
      <button type="button" data-part="saveExample">Download the example</button>
    </div>
  </div>
  <div class="qcog-stack" data-for="paste">
    <label class="qcog-field">Rows copied from a spreadsheet with their headings, or eight counts
      <textarea rows="6" spellcheck="false" autocomplete="off" data-part="pasted"></textarea></label>
    <div><button type="button" data-part="readPasted">Read this table</button></div>
  </div>
  <div class="qcog-stack" data-for="counts">
    <div class="qcog-mapping" data-part="counts">${countBoxes("A")}${countBoxes("B")}</div>
    <div><button type="button" class="qcog-main" data-part="analyseCounts">Analyse these counts</button></div>
  </div>
  <details data-for="file paste" data-part="layout"><summary>Sheet, header row and encoding</summary>
    <div class="qcog-mapping">
      <label class="qcog-field">Sheet’s name<input type="text" name="sheet"></label>
      <label class="qcog-field">Row of headings<input type="number" min="1" name="header_row"></label>
      <label class="qcog-field">Text encoding<input type="text" name="encoding" placeholder="utf-8"></label>
    </div>
  </details>
  <div class="qcog-stack" data-part="confirming"></div>
  <p role="status" data-part="status"></p>
  <p class="qcog-notice" role="alert" data-part="notice"></p>
  <div class="qcog-stack qcog-results" data-part="results"></div>
</fieldset>`;

const paragraph = (text) => element("p", {}, text);
const step = (text) => element("p", { class: "qcog-step" }, text);

function resultSection({ title, table: [headings, ...rows], notes }) {
  const table = element("table");
  table
    .createTHead()
    .insertRow()
    .append(...headings.map((text) => element("th", { scope: "col" }, text)));
  const body = table.createTBody();
  for (const [name, ...cells] of rows) {
    body.insertRow().append(element("th", { scope: "row" }, name), ...cells.map((x) => element("td", {}, x)));
  }
  const scroller = element(
    "div",
    { class: "qcog-scroll", tabindex: 0, role: "group", "aria-label": title },
    table,
  );
  return element("div", { class: "qcog-findings" }, step(title), scroller, ...notes.map(paragraph));
}

function render({ model, el }) {
  const { limit, hosted } = model.get("_spec");
  const root = element("div", { class: "qcog qcog-upload", "data-state": "ready" });
  root.innerHTML = page(uniqueId(), limit);
  const parts = Object.fromEntries(
    [...root.querySelectorAll("[data-part]")].map((node) => [node.dataset.part, node]),
  );
  const { form, picker, pasted, layout, confirming, status, notice, results } = parts;
  const counts = [...parts.counts.querySelectorAll("input")];
  const settings = [...layout.querySelectorAll("input")];
  const link = new UploadLink(model, (text) => (status.textContent = text));

  async function ask(request, files) {
    const focused = document.activeElement;
    form.disabled = true;
    root.dataset.state = "busy";
    notice.textContent = "";
    const reply = await link.ask(request, files);
    form.disabled = false;
    root.dataset.state = "ready";
    status.textContent = "";
    if (document.activeElement === document.body) focused.focus({ preventScroll: true });
    // The command's option names mean nothing on this page.
    if (reply.error) refuse(reply.error.replace(/ \(--[\w\-, ]+\)/g, ""));
    return reply;
  }

  const fetchFile = (request, use) => async () => {
    const { buffers } = await ask(request);
    if (buffers?.length) use(new Blob(buffers));
  };

  function refuse(message) {
    notice.textContent = message;
    notice.scrollIntoView({ block: "nearest" });
  }

  function clearResults() {
    results.replaceChildren();
    notice.textContent = "";
  }

  // Step 1.
  function choose(source) {
    for (const part of root.querySelectorAll("[data-for]")) part.hidden = !part.dataset.for.includes(source);
    layout.onchange = null;
    picker.value = status.textContent = "";
    confirming.replaceChildren();
    clearResults();
  }
  parts.sources.onchange = ({ target }) => choose(target.value);

  const remote = hosted || !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  (remote ? parts.local : parts.remote).remove();
  const allow = (allowed) => (picker.disabled = parts.readPasted.disabled = !allowed);
  parts.consent.onchange = ({ target }) => void allow(target.checked);
  allow(!remote);

  picker.onclick = () => void (picker.value = ""); // so that a corrected file can be chosen again
  picker.onchange = () => picker.files[0] && take(picker.files[0], "Your file");
  parts.saveExample.onclick = fetchFile({ kind: "example" }, (file) =>
    saveFile("synthetic_example.csv", file),
  );
  parts.tryExample.onclick = fetchFile({ kind: "example" }, (file) => {
    picker.value = "";
    take(file, "The synthetic example");
  });
  parts.readPasted.onclick = () => {
    const numbers = pasted.value.match(/\d[\d.,]*\d|\d/g) ?? [];
    const lines = pasted.value.split("\n").filter((line) => line.trim());
    if (numbers.length !== 8 || lines.length > 8 || !numbers.every((n) => /^\d+$/.test(n))) {
      return take(new Blob([pasted.value]), "Your table");
    }
    // Eight bare counts do not say which way round they are, so they go to the boxes to be checked.
    counts.forEach((input, cell) => (input.value = numbers[cell]));
    parts.typing.click();
    status.textContent = "Your eight numbers are in the boxes. Check each against its label.";
  };
  parts.counts.oninput = clearResults;
  parts.analyseCounts.onclick = async () => {
    clearResults();
    if (counts.some((input) => !/^\d+$/.test(input.value))) {
      return refuse("Fill in all eight counts with whole numbers. Type 0 where nobody answered so.");
    }
    show(await ask({ kind: "counts", counts: counts.map((input) => +input.value) }));
  };

  // Step 2: Python suggests a mapping, and nothing is analysed until the user confirms it.
  function take(file, what) {
    for (const input of settings) input.value = ""; // the last file's encoding would garble this one
    layout.onchange = () => look(file, what);
    look(file, what);
  }

  function reading() {
    const given = settings.filter((input) => input.value);
    return Object.fromEntries(
      given.map(({ name, type, value }) => [name, type === "number" ? +value : value]),
    );
  }

  async function lookAt(file, rare = false) {
    const overview = await ask({ kind: "look", options: reading(), rare }, [file]);
    if (/--sheet|--header-row|--encoding/.test(overview.error)) layout.open = true;
    return overview.error ? null : overview;
  }

  async function look(file, what) {
    confirming.replaceChildren();
    clearResults();
    const overview = await lookAt(file);
    if (!overview) return;
    const mapping = new Mapping(file, overview, lookAt);
    // Results must never stand beside a mapping that did not produce them.
    mapping.node.addEventListener("input", () => results.querySelector(".qcog-figure") && clearResults());
    const analyse = async () => {
      clearResults();
      const missing = mapping.missing();
      if (missing) return refuse(missing);
      show(await ask({ kind: "analyse", options: { ...reading(), ...mapping.options() } }, mapping.files()));
    };
    const size = `${overview.rows.toLocaleString("en")} rows of ${overview.columns.length} columns`;
    confirming.append(
      step("2. Check the mapping"),
      paragraph(`${what} has ${size}. Any choices made below are guesses: check each one.`),
      mapping.node,
      element("div", {}, button("Confirm and analyse", analyse, { class: "qcog-main" })),
    );
  }

  // Step 3.
  function show({ sections = [], pictures, methods, downloads }) {
    results.replaceChildren(...sections.map(resultSection));
    if (!pictures) return;
    const figure = element("div", { class: "qcog-figure" });
    // Python wrote this markup, and escaped every label in it.
    figure.innerHTML = pictures.wide + pictures.narrow;
    const offer = (name) =>
      button(
        name,
        fetchFile({ kind: "download", name }, (file) => saveFile(name, file)),
      );
    const offers = element("div", { class: "qcog-row" }, ...downloads.map(offer));
    results.prepend(step("3. Results"), figure);
    results.append(step("Methods paragraph"), paragraph(methods), step("Downloads"), offers);
    status.textContent = "The results are below.";
  }

  keepKeys(root);
  choose("file");
  el.append(root);
  return () => link.close();
}

export default { render };
