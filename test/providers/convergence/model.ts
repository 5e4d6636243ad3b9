import { expect } from "vitest";

/**
 * What must be true of each message once everything is at rest.
 *
 * While only one side acts on a message, its outcome is known exactly, whatever happens to connections and folders.
 * Once both have, they may have raced: then it must just still exist, unless someone removed a copy.
 */
export class Model {
  #messages = new Map();
  #exclusive;

  /** A message that enters the folder `exclusive` leaves all others, and one that enters another leaves that one. */
  constructor(exclusive) {
    this.#exclusive = exclusive;
  }

  add(subject, by, folder) {
    this.#messages.set(subject, { folders: [folder], keywords: [], by, raced: false, removed: false });
  }

  get subjects() {
    return [...this.#messages.keys()];
  }

  /** `change` gives the new `{folders, keywords}` from the old. */
  note(subject, by, change) {
    const message = this.#messages.get(subject);
    const next = { ...message, ...change(message) };
    if (unique(next.folders).length > 1 && next.folders.includes(this.#exclusive)) {
      const wasThere = message.folders.includes(this.#exclusive);
      next.folders = next.folders.filter((folder) => (folder === this.#exclusive) !== wasThere);
    }
    const raced = message.raced || (message.by !== null && message.by !== by);
    this.#messages.set(subject, { ...next, folders: unique(next.folders), keywords: unique(next.keywords), by, raced });
  }

  /** A copy takes its own flags with it when it goes, and the model does not follow flags copy by copy. */
  noteRemoval(subject, by, folder) {
    this.note(subject, by, ({ folders }) => ({ folders: folders.filter((name) => name !== folder), removed: true }));
  }

  /** The message was touched in a way that may or may not have worked. */
  loseTrack(subject) {
    this.#messages.get(subject).raced = true;
  }

  /** `found` gives a subject's folders, by their place, and keywords. The model goes on from there. */
  check(found) {
    for (const [subject, expected] of this.#messages) {
      const { folders = [], keywords = [] } = found(subject) ?? {};
      if (!expected.raced) expect({ subject, folders }).toEqual({ subject, folders: expected.folders });
      if (!expected.raced && !expected.removed && !expected.uneven)
        expect({ subject, keywords }).toEqual({ subject, keywords: expected.keywords });
      if (!expected.removed) expect(folders.length, `"${subject}" is lost`).toBeGreaterThan(0);
      if (folders.length === 0) this.#messages.delete(subject);
      else
        this.#messages.set(subject, {
          folders,
          keywords,
          by: null,
          raced: folders.length > unique(folders).length,
          removed: false,
          uneven: folders.length > 1,
        });
    }
  }
}

function unique(values) {
  return [...new Set(values)].sort();
}
