// An explorer's row of presets, its place among them, and the numbers that its reader has typed.
import { alter, button, element } from "./dom.js";

// Counts and names are the reader's own data. The other controls only set a scene.
const isData = ({ kind }) => kind === "count" || kind === "text";
const agree = (some, all) => Object.keys(some).every((name) => String(some[name]) === String(all[name]));

// `values()` are the explorer's settings, and `go(target)` moves it there.
export function sceneRow(spec, values, go) {
  const scenes = spec.scenes ?? spec.presets;
  const dataNames = spec.controls.filter(isData).map(({ name }) => name);
  const dataIn = (all) => Object.fromEntries(dataNames.map((name) => [name, all[name]]));
  const placeOf = (all) => scenes.findIndex(([, scene]) => agree(scene, all));
  // Dragging does not change the place, so a clicker carries on from where it was.
  let place = placeOf(spec.values);
  let showingTyped = false;
  let setAside = null;

  const typed = () => (showingTyped ? dataIn(values()) : setAside);
  const buttons = scenes.map(([name, scene], index) => button(name, () => ((place = index), go(scene))));
  const name = spec.controls.some(({ kind }) => kind === "count") ? "Your numbers" : "Your words";
  const own = button(name, () => (go(typed()), (showingTyped = true)), { hidden: "" });
  const node = element("div", { class: "qcog-presets", role: "group", "aria-label": "Presets" }, ...buttons, own);

  return {
    node,
    typed,
    /** The reader has made these changes by hand. */
    changed(changes) {
      showingTyped ||= dataNames.some((name) => name in changes);
    },
    /** The explorer is about to move here. Typed data that this covers stay one click away. */
    leaveFor(target) {
      if (!showingTyped || agree(typed(), { ...values(), ...target })) return;
      [setAside, showingTyped] = [typed(), false];
    },
    /** The explorer has been reset, or opened from a link or from storage. */
    arrive(all, stored) {
      place = placeOf(all) < 0 ? placeOf(spec.values) : placeOf(all);
      if (stored) setAside = dataIn(stored);
      showingTyped ||= Boolean(stored) && agree(setAside, all);
    },
    forget: () => ([setAside, showingTyped] = [null, false]),
    /** What a clicker shows at this place: the scene, with any typed data left as they are. */
    planned(index) {
      place = index;
      return { ...(scenes[index]?.[1] ?? spec.values), ...(showingTyped && typed()) };
    },
    /** The place that is `by` further on, within the row. */
    further: (by) => Math.min(scenes.length - 1, Math.max(0, place + by)),
    show(all) {
      scenes.forEach(([, scene], index) => alter(buttons[index], "aria-pressed", agree(scene, all)));
      own.toggleAttribute("hidden", !typed());
      node.toggleAttribute("hidden", !scenes.length && !typed());
      alter(own, "aria-pressed", showingTyped);
    },
  };
}
