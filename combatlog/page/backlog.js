// A long log: the page starts from the present, and reads what came before on a feed of its own.

import { Feed } from "./feed.js";
import { Story } from "./story.js";

export const LONG = 200; // Messages. Fewer are read from the first in a blink.

/** Reads the messages that `present` is missing, and gives `done` the whole story. The feed it returns can be stopped. */
export function readBacklog(wire, present, done) {
  let whole = new Story();
  function took(messages) {
    for (const message of messages) if (message.n <= present.missing) whole.add(message);
    if (whole.cursor < present.missing) return;
    feed.stop();
    for (const message of present.messages.slice(present.missing)) whole.add(message);
    done(Object.assign(whole, { disputes: present.disputes }));
  }
  const feed = new Feed(wire, { cursor: () => whole.cursor, took, restart: () => (whole = new Story()) });
  feed.follow();
  return feed;
}
