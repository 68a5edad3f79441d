// What this tab remembers across a reload. A browser may refuse to keep anything.

const slot = (name) => `combatlog ${location.pathname} ${name}`;

export function recall(name) {
  try {
    return sessionStorage.getItem(slot(name));
  } catch {
    return null;
  }
}

/** Whether it was kept. */
export function remember(name, value) {
  try {
    sessionStorage.setItem(slot(name), value);
    return true;
  } catch {
    return false;
  }
}
