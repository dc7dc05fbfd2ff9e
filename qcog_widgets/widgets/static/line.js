// A websocket to the server, which comes back after a lost network, a sleep or a restarted server.
const REFUSED = 4403;
const ASK_AFTER_MS = 15000;
const GIVE_UP_MS = 5000;

// `page` has onOpen(), onMessage(message) and, if it cares, onDown(refused).
export function openLine(path, page) {
  let socket, heard, askedAt, retryAt;
  // It grows, or a very slow network would never be given time to connect.
  let patience = GIVE_UP_MS;

  function connect() {
    if (socket) (socket.onclose = socket.onmessage = null), socket.close();
    [askedAt, retryAt] = [Date.now(), null];
    socket = new WebSocket(new URL(path, location).href.replace("http", "ws"));
    socket.onopen = page.onOpen;
    socket.onmessage = ({ data }) => {
      [heard, askedAt, patience] = [Date.now(), null, GIVE_UP_MS];
      if (data !== "{}") page.onMessage(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      // At random, so that a whole hall does not come back in one instant.
      retryAt = Date.now() + (code === REFUSED ? Infinity : 300 + 1500 * Math.random());
      page.onDown?.(code === REFUSED);
    };
  }

  function send(message) {
    if (socket.readyState !== WebSocket.OPEN) return;
    askedAt ??= Date.now();
    socket.send(JSON.stringify(message));
  }

  // A socket can go silent without closing, so one that has been quiet is asked for a sign of life.
  function check() {
    const now = Date.now();
    if (retryAt) {
      if (now > retryAt) connect();
    } else if (askedAt && now - askedAt > patience) {
      patience = Math.min(2 * patience, 4 * GIVE_UP_MS);
      page.onDown?.(false);
      connect();
    } else if (!askedAt && now - heard > ASK_AFTER_MS) {
      send({});
    }
  }

  connect();
  setInterval(check, 250);
  for (const waking of ["visibilitychange", "online"]) addEventListener(waking, () => send({}), true);
  return { send };
}
