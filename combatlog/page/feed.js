// Follows the feed for as long as the page is open. EventSource can't: it sends no token, and gives up on an error.

const SILENCE = 40_000; // The server sends something every 15 s.
const LONGEST_WAIT = 5000;

/** Gives the messages in each piece of a stream of Server-Sent Events. */
function parser() {
  const decoder = new TextDecoder();
  let [rest, data] = ["", []];
  return (bytes) => {
    const lines = (rest + decoder.decode(bytes, { stream: true })).split("\n");
    rest = lines.pop();
    const messages = [];
    for (const line of lines) {
      if (line.startsWith("data:")) data.push(line.slice(5));
      else if (data.length && line.trim() === "") {
        messages.push(JSON.parse(data.join("\n")));
        data = [];
      }
    }
    return messages;
  };
}

export class Feed {
  #line = null;
  #wake = null;
  #stopped = false;

  /** `reader` has `cursor()`, `took(messages)` and `restart()`, and may have `time()`, `connected()` and `became(state)`. */
  constructor(wire, reader) {
    Object.assign(this, { wire, reader });
    addEventListener("offline", () => this.#line?.abort());
    addEventListener("online", () => this.#wake?.());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake?.());
  }

  async follow() {
    this.failures = 0;
    while (!this.#stopped) {
      try {
        await this.#listen();
      } catch (error) {
        // The cursor is not of this log: it was restored or replaced.
        if (error.status === 400) this.reader.restart();
      }
      if (this.#stopped) return;
      this.reader.became?.("offline");
      // It tries whatever `navigator.onLine` says, since a room needs no internet.
      const wait = Math.min(LONGEST_WAIT, 250 * 2 ** this.failures++) * (0.75 + Math.random() / 2);
      await new Promise((resolve) => setTimeout((this.#wake = resolve), wait));
    }
  }

  /** Drop the connection and make a new one: a request has failed, so this one may be dead too. */
  retry() {
    this.#line?.abort();
    this.#wake?.();
  }

  stop() {
    this.#stopped = true;
    this.retry();
  }

  async #listen() {
    const { reader } = this;
    const line = (this.#line = new AbortController());
    let watchdog = setTimeout(() => line.abort(), SILENCE);
    try {
      await reader.connected?.();
      const time = reader.time?.();
      const place = new URLSearchParams({ after: reader.cursor(), ...(time && { time }) });
      const response = await this.wire.open(`feed?${place}`, { signal: line.signal });
      const [latest, stream, parse] = [Number(response.headers.get("X-Cursor")), response.body.getReader(), parser()];
      for (;;) {
        reader.became?.(reader.cursor() < latest ? "behind" : "live");
        const { value, done } = await stream.read();
        if (done || this.#stopped) return;
        this.failures = 0;
        clearTimeout(watchdog);
        watchdog = setTimeout(() => line.abort(), SILENCE);
        reader.took(parse(value));
      }
    } finally {
      clearTimeout(watchdog);
      line.abort();
    }
  }
}
