// The page's end of the direct line to a kernel (line.py). While it is not open, `send` declines,
// and requests go through Jupyter instead.
import { oncePerPage } from "./dom.js";

const RETRY_MS = 5000;

export function directLine(process) {
  return oncePerPage(`line.${process}`, () => {
    // Each listener hears the replies of one explorer.
    const listeners = new Map();
    let socket, tried;

    function connect() {
      tried = performance.now();
      const config = document.getElementById("jupyter-config-data");
      if (!config || !location.protocol.startsWith("http")) return;
      const address = new URL(`${JSON.parse(config.textContent).baseUrl}api/qcog-line/${process}`, location);
      socket = new WebSocket(address.href.replace("http", "ws"));
      socket.onmessage = ({ data }) => {
        const [name, reply] = JSON.parse(data);
        listeners.forEach((wanted, listener) => wanted === name && listener(reply));
      };
    }

    function drop() {
      socket?.close();
      [socket, tried] = [null, performance.now()];
    }

    return {
      drop,
      join(name, listener) {
        if (!listeners.size) connect();
        listeners.set(listener, name);
      },
      leave(listener) {
        listeners.delete(listener);
        if (!listeners.size) drop();
      },
      send(name, request) {
        const open = socket?.readyState === WebSocket.OPEN;
        if (open) socket.send(JSON.stringify([name, request]));
        else if (performance.now() - tried > RETRY_MS) (drop(), connect());
        return open;
      },
    };
  });
}
