// Carries a page's frames to `qcog-widgets serve`. The static site has its own in place of this one.
import { openLine } from "./line.js";

export default function connect(plan, { receive }) {
  // The newest request of each view and kind that has had no reply.
  const unanswered = new Map();
  const keyOf = ({ view, kind }) => `${view} ${kind}`;
  const page = {
    // A new line that stays silent is given up, and a hidden page may have nothing to ask.
    onOpen: () => [{}, ...unanswered.values()].forEach(line.send),
    onMessage(reply) {
      if ((unanswered.get(keyOf(reply))?.id ?? null) === reply.id) unanswered.delete(keyOf(reply));
      receive(reply);
    },
  };
  const line = plan.widgets.some(({ kind }) => kind === "explorer") && openLine("frames", page);
  return {
    start: () => requestAnimationFrame(() => requestAnimationFrame(qcogShell.ready)),
    send(request) {
      unanswered.set(keyOf(request), request);
      line.send(request);
    },
  };
}
