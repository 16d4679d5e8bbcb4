// The line to the server: one request in flight, and only the newest waiting.

const PATIENCE_MS = { moving: 1500, other: 60 }; // before a newer request cancels a slow one
const SILENCE_MS = 3000; // before the server is asked whether it is still there

export class Socket {
  open = false;
  #flying = null;
  #wanted = false;
  #count = 0;
  #retry = 250;
  #timer = null;
  #silence = null;

  /** `compose()` gives the request that is due now, and `answered(reply, request)` takes replies.
   * `noted` takes the notes, with the id 0, that come while a reply is long on its way.
   * `lost` is told whether the server is out of reach, which a blocked socket alone does not mean. */
  constructor({ compose, answered, noted, toggled, lost }) {
    Object.assign(this, { compose, answered, noted, toggled, lost });
    this.home = new URL("lab/", location.href);
    this.address = new URL("live", this.home);
    this.address.protocol = this.address.protocol.replace("http", "ws");
    this.#connect();
  }

  get isConnecting() { return this.socket.readyState === WebSocket.CONNECTING; }

  #connect() {
    this.socket = new WebSocket(this.address);
    this.socket.onopen = () => {
      this.open = true;
      this.#retry = 250;
      this.#heard();
      this.toggled();
    };
    this.socket.onclose = () => {
      this.open = false;
      this.#flying = null;
      this.#awaitWord(SILENCE_MS / 6);
      this.toggled();
      setTimeout(() => this.#connect(), (this.#retry = Math.min(2 * this.#retry, 4000)));
    };
    this.socket.onmessage = ({ data }) => {
      this.#heard();
      const reply = JSON.parse(data);
      const request = this.#flying;
      if (request && reply.id === 0) return this.noted(reply, request);
      if (!request || (reply.id ?? request.id) !== request.id) return; // a question that could not be read has no id
      this.#flying = null;
      if (this.#wanted) this.ask();
      this.answered(reply, request);
    };
  }

  #heard() {
    clearTimeout(this.#silence);
    this.#silence = null;
    this.lost(false);
  }

  /** A dropped Wi-Fi leaves the socket open, so silence counts too. */
  #awaitWord(wait) {
    const timer = this.#silence ??= setTimeout(async () => {
      const health = fetch(new URL("../_stcore/health", this.home), { cache: "no-store", signal: AbortSignal.timeout(SILENCE_MS) });
      const isLost = await health.then(({ ok }) => !ok, () => true);
      if (timer !== this.#silence) return;
      this.#silence = null;
      this.lost(isLost);
      if (isLost) this.#awaitWord(SILENCE_MS);
    }, wait);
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
    this.#awaitWord(SILENCE_MS);
    this.socket.send(JSON.stringify({ ...question, id: this.#count }));
  }
}
