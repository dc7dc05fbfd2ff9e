// Explorers and quizzes need only to exchange messages with their kernel. This does that without
// JupyterLab's megabytes of script, which take longer to start than everything else together.
window.qcogKernel = (() => {
  const { baseUrl, kernelId } = JSON.parse(
    document.getElementById("jupyter-config-data").textContent,
  );
  const listeners = new Map();
  const modules = new Map();
  const uniqueId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  let socket, session, started;
  // Requests wait here for the first connection. After an outage, explorers ask again themselves.
  let waiting = [];

  function connect() {
    socket?.close();
    [session, started] = [uniqueId(), performance.now()];
    const path = `${baseUrl}api/kernels/${kernelId}/channels?session_id=${session}`;
    socket = new WebSocket(location.origin.replace("http", "ws") + path);
    socket.onopen = () => {
      const requests = waiting ?? [];
      waiting = null;
      requests.forEach((request) => send(...request));
    };
    socket.onmessage = ({ data }) => {
      // Messages with binary parts belong to other kinds of widget.
      if (typeof data !== "string") return;
      const { comm_id, data: message } = JSON.parse(data).content;
      if (message?.method !== "custom") return;
      listeners.get(comm_id)?.forEach((listener) => listener(message.content));
    };
  }

  function send(comm_id, request) {
    if (waiting) return void waiting.push([comm_id, request]);
    if (socket.readyState !== WebSocket.OPEN) return;
    const header = { msg_id: uniqueId(), msg_type: "comm_msg", session, version: "5.3" };
    const content = { comm_id, data: { method: "custom", content: request } };
    socket.send(JSON.stringify({ channel: "shell", header, parent_header: {}, metadata: {}, content }));
  }

  // A socket can also go silent without closing, as when a phone changes access point.
  function mend() {
    const stale = performance.now() - started > 8000;
    const lost = document.querySelector('.qcog-explorer[data-state="lost"]');
    if (socket.readyState === WebSocket.CLOSED || stale) waiting = null;
    if (socket.readyState === WebSocket.CLOSED || (lost && stale)) connect();
  }

  return {
    /** Draw a widget. The first of each kind brings the script and styles for the rest. */
    async show(el, { kind, spec, script, style }) {
      if (script) {
        document.head.append(Object.assign(document.createElement("style"), { textContent: style }));
        modules.set(kind, import(URL.createObjectURL(new Blob([script], { type: "text/javascript" }))));
      }
      const id = el.dataset.model;
      if (!listeners.has(id)) listeners.set(id, new Set());
      const model = {
        get: (name) => ({ _spec: spec, _loading: waiting !== null })[name],
        on: (_event, listener) => listeners.get(id).add(listener),
        off: (_event, listener) => listeners.get(id).delete(listener),
        send: (request) => send(id, request),
      };
      (await modules.get(kind)).default.render({ model, el });
    },
    /** Call this when the lesson has run. */
    start() {
      connect();
      setInterval(mend, 2000);
    },
  };
})();
