// The line to the server: one request in flight, and only the newest waiting.

const PATIENCE_MS = { moving: 1500, other: 60 }; // before a newer request cancels a slow one

export class Socket {
  open = false;
  #flying = null;
  #wanted = false;
  #count = 0;
  #retry = 250;
  #timer = null;

  /** `compose()` gives the request that is due now, and `answered(reply, request)` takes replies.
   * `noted` takes the notes, with the id 0, that come while a reply is long on its way. */
  constructor({ compose, answered, noted, toggled }) {
    Object.assign(this, { compose, answered, noted, toggled });
    this.address = new URL("lab/live", location.href);
    this.address.protocol = this.address.protocol.replace("http", "ws");
    this.#connect();
  }

  get isConnecting() { return this.socket.readyState === WebSocket.CONNECTING; }

  #connect() {
    this.socket = new WebSocket(this.address);
    this.socket.onopen = () => {
      this.open = true;
      this.#retry = 250;
      this.toggled();
    };
    this.socket.onclose = () => {
      this.open = false;
      this.#flying = null;
      this.toggled();
      setTimeout(() => this.#connect(), (this.#retry = Math.min(2 * this.#retry, 4000)));
    };
    this.socket.onmessage = ({ data }) => {
      const reply = JSON.parse(data);
      const request = this.#flying;
      if (request && reply.id === 0) return this.noted(reply, request);
      if (!request || (reply.id ?? request.id) !== request.id) return; // a question that could not be read has no id
      this.#flying = null;
      if (this.#wanted) this.ask();
      this.answered(reply, request);
    };
  }

  ask() {
    clearTimeout(this.#timer);
    if (!this.open) return;
    const request = this.compose();
    const { question } = request;
    const flying = this.#flying?.question.pace;
    const patience = flying === "idle" ? 0
      : flying === "moving" && question.pace === "moving" ? PATIENCE_MS.moving : PATIENCE_MS.other;
    const wait = this.#flying ? this.#flying.sent + patience - performance.now() : 0;
    this.#wanted = wait > 0;
    if (this.#wanted) {
      this.#timer = setTimeout(() => this.ask(), wait);
      return;
    }
    this.#flying = { ...request, id: ++this.#count, sent: performance.now() };
    this.socket.send(JSON.stringify({ ...question, id: this.#count }));
  }
}
