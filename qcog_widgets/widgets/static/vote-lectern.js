// One line to the room for all the votes on a page. The server is told again after any break.
import { oncePerPage } from "./dom.js";
import { openLine } from "./line.js";

export function lecternLine() {
  return oncePerPage("lectern", () => {
    // Each has id, stage() and hear(news).
    const votes = new Set();
    const common = {};
    const notebook = decodeURIComponent(location.pathname.split("/").pop());
    const tell = (vote) => line.send({ notebook, vote: vote.id, stage: vote.stage() });
    const toAll = (news) => (Object.assign(common, news), votes.forEach((vote) => vote.hear(news)));
    const line = openLine("/room/socket", {
      // The one on show goes last, in case a page holds the same vote twice.
      onOpen: () => [...votes].sort((a, b) => (b.stage() === "idle") - (a.stage() === "idle")).forEach(tell),
      onDown: (refused) => toAll({ line: refused ? "refused" : "down" }),
      onMessage(news) {
        if (news.join) toAll({ ...news, line: "up" });
        else for (const vote of votes) if ((news.vote ?? vote.id) === vote.id) vote.hear({ trouble: "", ...news });
      },
    });
    return {
      tell,
      add: (vote) => (votes.add(vote), vote.hear(common), tell(vote)),
      remove: (vote) => votes.delete(vote),
    };
  });
}
