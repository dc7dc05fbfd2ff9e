// The lecturer's list of classes.
import { button, element } from "./dom.js";
import { openLine } from "./line.js";

const part = (id) => document.getElementById(id);
let listed;

function classRow({ id, name, started, people, answers }, place) {
  function remove() {
    if (confirm(`Delete “${name}” and its ${answers} answers, for good?`)) line.send({ command: "delete", class: id });
  }
  const cells = [
    [name, element("br"), element("small", {}, place ? "" : "answering now")],
    [started],
    [people],
    [answers],
    [element("a", { href: `/room/answers.zip?class=${id}` }, "Export"), " ", button("Delete", remove)],
  ];
  return element("tr", {}, ...cells.map((cell) => element("td", {}, ...cell)));
}

const line = openLine("/room/socket", {
  onOpen: () => line.send({ command: "list" }),
  onDown: (refused) => (part("trouble").textContent = refused ? "Open the secret link again." : "No connection. Trying again…"),
  onMessage({ join, trouble, classes, phones, rehearsing }) {
    part("trouble").textContent = trouble ?? "";
    if (join?.address) part("join").replaceChildren(element("img", { src: join.code, alt: "QR code" }), `Phones vote at ${join.address}`);
    if (!classes) return;
    part("phones").textContent = `Phones connected: ${phones}`;
    part("rehearse").checked = rehearsing;
    if (listed !== (listed = JSON.stringify(classes))) part("classes").replaceChildren(...classes.map(classRow));
  },
});

setInterval(() => document.hidden || line.send({ command: "list" }), 2000);
part("rehearse").onchange = ({ target }) => line.send({ command: "rehearse", on: target.checked });
part("start").onsubmit = (event) => {
  event.preventDefault();
  line.send({ command: "start", name: part("name").value });
  part("name").value = "";
};
