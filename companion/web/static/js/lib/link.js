/** @import { State } from "../types" */

/** The server pings every two seconds. A dropped Wi-Fi raises no error, so silence is the only sign. */
const SILENCE_MS = 4500;
const RETRY_MS = 700;

/** The stream of states, kept open through sleep, dropped Wi-Fi and restarts of the server. */
export class Link {
  /** @type {EventSource | undefined} */
  #source;
  #timer = 0;

  /**
   * @param {(state: State, first: boolean) => void} onState `first` marks the first state of each connection
   * @param {() => void} onLost
   */
  constructor(onState, onLost) {
    this.onState = onState;
    this.onLost = onLost;
    // A browser has only six connections to a server, so hidden tabs give theirs up.
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#close() : this.open()));
    addEventListener("online", () => this.open());
    addEventListener("offline", () => this.#lost());
  }

  open() {
    this.#close();
    let first = true;
    this.#source = new EventSource("/api/events?ping=1");
    this.#source.onmessage = (message) => {
      this.#heard();
      this.onState(JSON.parse(message.data), first);
      first = false;
    };
    this.#source.addEventListener("ping", () => this.#heard());
    // The server ends a healthy stream every few minutes, so only a failure to get a new one is an outage.
    this.#source.onerror = () => (first ? this.#lost() : this.open());
    this.#heard();
  }

  #heard() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lost(), SILENCE_MS);
  }

  #lost() {
    this.#close();
    this.#timer = setTimeout(() => this.open(), RETRY_MS);
    this.onLost();
  }

  #close() {
    clearTimeout(this.#timer);
    this.#source?.close();
  }
}
