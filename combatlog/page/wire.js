// Requests to the table's server.

const PATIENCE = 15_000;

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** The server's refusal, with its fields. A `status` of 0 means that no answer came. */
export class Trouble extends Error {
  constructor(status, { message, ...fields }) {
    super(message);
    Object.assign(this, fields, { status });
  }
}

export class Wire {
  /** `shutOut` is called when the token turns out to be no good. */
  constructor(token, shutOut) {
    Object.assign(this, { token, shutOut });
  }

  async open(path, { headers, ...options }) {
    const response = await fetch(path, { ...options, headers: { Authorization: `Bearer ${this.token}`, ...headers } });
    if (response.ok) return response;
    if (response.status === 401) this.shutOut();
    const body = await response.json().catch(() => ({ message: `The server answered ${response.status}.` }));
    throw new Trouble(response.status, body);
  }

  async #json(path, options) {
    try {
      return await (await this.open(path, { ...options, signal: AbortSignal.timeout(PATIENCE) })).json();
    } catch (error) {
      throw error instanceof Trouble ? error : new Trouble(0, { message: "The table can't be reached." });
    }
  }

  get(path) {
    return this.#json(path, {});
  }

  /** The present: [cursor, view]. */
  async state() {
    const response = await this.open("state", { signal: AbortSignal.timeout(PATIENCE) });
    return [Number(response.headers.get("X-Cursor")), await response.json()];
  }

  send(method, path, body, headers) {
    const json = { "Content-Type": "application/json" };
    return this.#json(path, { method, body: JSON.stringify(body), headers: { ...json, ...headers } });
  }

  preview(command) {
    return this.send("POST", "previews", command);
  }

  async blob(path) {
    return (await this.open(path, {})).blob();
  }
}
