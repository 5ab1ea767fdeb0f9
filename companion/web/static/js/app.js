import { Announcer } from "./lib/announcer.js";
import { Refusal, request } from "./lib/api.js";
import { Outbox } from "./lib/outbox.js";
import { loadPreferences, savePreferences } from "./lib/preferences.js";
import { Sounds } from "./lib/sounds.js";
import { announcement, cueFor, momentOf } from "./news.js";

/** @import { Child } from "./lib/dom.js" */
/** @import { Preferences } from "./lib/preferences.js" */
/** @import { Moment } from "./news.js" */
/** @import { Action, Me, Mode, State } from "./types" */

/**
 * A panel over the board.
 * @typedef {object} Sheet
 * @property {string} title
 * @property {() => Child} view
 * @property {() => Child} [footer]
 * @property {boolean} [wide]
 * @property {() => boolean} [stale] true once the game has moved past it, which closes it
 * @property {() => void} [onstep] called when an action has been stored
 * @property {() => void} [onclose]
 */

const MOMENT_MS = 3500;
const NOTICE_MS = 8000;

/** What has been chosen on this screen for the coming action, and not yet sent. */
const blankDraft = () => ({ colour: "", insure: false, digits: "", singly: false });

/** All that the page knows, and the few things that views can do with it. */
export class App {
  /** @type {Sheet[]} */
  sheets = [];
  /** @type {Moment | null} */
  moment = null;
  /** Parts that have worked since the page opened, whose loss is therefore news. @type {Set<string>} */
  partsSeen = new Set();
  online = true;
  /** Whether a guest has chosen to go without a seat. */
  watching = false;
  /** Goes into the address of each QR code, so that a reset code is fetched again. */
  codeResets = 0;
  notice = "";
  announced = "";
  draft = blankDraft();
  preferences = loadPreferences();
  sounds = new Sounds();
  announcer = new Announcer();
  outbox = new Outbox(() => this.redraw());
  /** Where a keyboard user goes back to once the sheets have closed. @type {HTMLElement | null} */
  #opener = null;
  #momentTimer = 0;
  #noticeTimer = 0;

  /**
   * @param {State} state
   * @param {Me} me
   * @param {Mode[]} modes
   * @param {() => void} redraw
   */
  constructor(state, me, modes, redraw) {
    this.state = state;
    this.me = me;
    this.modes = modes;
    this.redraw = redraw;
  }

  get host() {
    return this.me.role === "host";
  }

  /** Whether this screen plays for whoever is up. */
  get plays() {
    return this.host || (this.me.seat !== null && this.me.seat === this.state.turn);
  }

  /** @param {string} name */
  mode(name = this.state.mode) {
    return this.modes.find((mode) => mode.mode === name) ?? this.modes[0];
  }

  /**
   * @param {State} state
   * @param {boolean} [first] the first state of a connection, which may come from a server that started afresh
   */
  take(state, first = false) {
    const before = this.state;
    if (state.seq < before.seq && !first) return;
    this.state = state;
    for (const { part, working } of state.health) if (working) this.partsSeen.add(part);
    if (turnOf(state) !== turnOf(before)) this.draft = blankDraft();
    if (state.happened?.id !== before.happened?.id) this.#tell(first ? [] : (state.happened?.events ?? []));
    if (state.question && state.question.held !== before.question?.held) this.#sound("ask");
    if (state.seq !== before.seq) for (const sheet of this.sheets) sheet.onstep?.();
    const stale = this.sheets.findIndex((sheet) => sheet.stale?.());
    if (stale >= 0) this.close(this.sheets.length - stale);
    if (!this.host && String(state.seats) !== String(before.seats)) this.#checkSeat();
    this.redraw();
  }

  /**
   * Sends an action, and shows a refusal.
   * @param {Action} action
   * @param {(refusal: Refusal) => boolean} [handle] true if it has dealt with the refusal itself
   * @returns {Promise<boolean>} whether it was accepted
   */
  act(action, handle) {
    // A pause is wanted whatever has just been dealt.
    const timeless = action.do === "pause" || action.do === "options";
    return this.send("actions", timeless ? action : { seq: this.state.seq, ...action }, handle);
  }

  /**
   * @param {string} path one that answers with the state
   * @param {object} body
   * @param {(refusal: Refusal) => boolean} [handle]
   */
  async send(path, body, handle) {
    if (this.notice) this.notify("");
    try {
      const state = await this.outbox.send(path, body);
      // Under the same seq the stream may already have brought something newer.
      if (state?.seq > this.state.seq) this.take(state);
      return state !== null;
    } catch (error) {
      if (!(error instanceof Refusal && handle?.(error))) this.notify(/** @type {Error} */ (error).message);
      return false;
    }
  }

  /**
   * Makes a request, and shows why if it fails.
   * @param {Parameters<typeof request>} what
   * @returns {Promise<any>} the answer, or null
   */
  async ask(...what) {
    try {
      return await request(...what);
    } catch (error) {
      this.notify(/** @type {Error} */ (error).message);
      return null;
    }
  }

  /**
   * Fetches something for a view, which is drawn again when it comes.
   * @param {string} path
   */
  load(path) {
    const loaded = {
      /** @type {any} */
      value: null,
      refresh: async () => {
        loaded.value = (await this.ask(path)) ?? loaded.value;
        this.redraw();
      },
    };
    loaded.refresh();
    return loaded;
  }

  /** @param {string} notice */
  notify(notice) {
    this.notice = notice;
    clearTimeout(this.#noticeTimer);
    // Word of a lost tap stays up for as long as the outage does.
    if (notice && this.online) this.#noticeTimer = setTimeout(() => this.notify(""), NOTICE_MS);
    this.redraw();
  }

  /** @param {Sheet} sheet */
  open(sheet) {
    if (!this.sheets.length) this.#opener = document.querySelector(":focus-visible");
    this.sheets.push(sheet);
    this.redraw();
  }

  /** @param {number} [howMany] from the top */
  close(howMany = 1) {
    for (const sheet of this.sheets.splice(-howMany)) sheet.onclose?.();
    this.redraw();
    if (this.sheets.length) return;
    this.#opener?.focus();
    this.#opener = null;
  }

  closeAll() {
    this.close(this.sheets.length);
  }

  /** @param {Partial<App["draft"]>} change */
  choose(change) {
    Object.assign(this.draft, change);
    this.redraw();
  }

  /** @param {Partial<Preferences>} change */
  prefer(change) {
    Object.assign(this.preferences, change);
    this.redraw();
    savePreferences(this.preferences);
  }

  /** @param {string | null} seat */
  async sit(seat) {
    this.me = (await this.ask("seat", { seat })) ?? this.me;
    this.watching = false;
    this.closeAll();
  }

  async #checkSeat() {
    this.me = (await this.ask("me")) ?? this.me;
    this.redraw();
  }

  /** @param {import("./types").GameEvent[]} events */
  #tell(events) {
    const moment = momentOf(this.state, events);
    // A quick next call must not snatch the news of a miss away.
    if (!moment && events.length && events.every(({ kind }) => ["call", "wager", "target"].includes(kind))) return;
    this.moment = moment;
    clearTimeout(this.#momentTimer);
    this.#momentTimer = setTimeout(() => {
      this.moment = null;
      this.redraw();
    }, MOMENT_MS);
    this.announced = announcement(this.state, events);
    this.#sound(cueFor(events));
    if (this.preferences.announcer && this.announced) this.announcer.say(this.announced);
  }

  /** @param {string | undefined} cue */
  #sound(cue) {
    if (cue && this.preferences.sounds) this.sounds.play(cue);
  }
}

/**
 * Changes when a draft no longer applies, but not when someone else merely drinks.
 * @param {State} state
 */
const turnOf = (state) => JSON.stringify([state.game, state.turn, state.verdict?.id, state.waiting === "secret"]);
