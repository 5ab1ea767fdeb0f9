import { say, t } from "../ui/language.js";

const PATIENCE_MS = 4000;

/** The server answered, and said no. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {Record<string, any>} answer
   */
  constructor(status, answer) {
    super(say({ code: answer.code, params: answer.params, text: answer.error }) || t("The table can't be reached."));
    this.status = status;
    this.answer = answer;
  }
}

/** No answer came, so the request may or may not have arrived. */
export class Unreachable extends Error {
  constructor() {
    super(t("The table can't be reached."));
  }
}

/**
 * @param {string} path under `/api/`
 * @param {object} [body] posted as JSON, or as it is if it is a file
 * @param {string} [method]
 * @param {number} [patienceMs]
 * @returns {Promise<any>}
 */
export async function request(path, body, method = body ? "POST" : "GET", patienceMs = PATIENCE_MS) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patienceMs);
  const content =
    body instanceof Blob
      ? { body }
      : body && { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  let response;
  let text;
  try {
    response = await fetch(`/api/${path}`, { method, signal: giveUp.signal, ...content });
    text = await response.text();
  } catch {
    throw new Unreachable();
  } finally {
    clearTimeout(timer);
  }
  const answer = response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : {};
  if (!response.ok) throw new Refusal(response.status, answer);
  return answer;
}

/**
 * Fetches a file before saving it, so that a refusal is thrown and not saved in its place.
 * @param {string} path under `/api/`
 * @param {string} name
 */
export async function save(path, name) {
  const response = await fetch(`/api/${path}`).catch(() => null);
  if (!response) throw new Unreachable();
  if (!response.ok) throw new Refusal(response.status, await response.json());
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
