import fc from "fast-check";

/** Folders are given by their place in this list, since the last two get renamed. */
export const FOLDERS = ["inbox", "trash", "First", "Second"];
export const FIRST_MESSAGES = 3;

const message = fc.nat({ max: 5 });
const folder = fc.nat({ max: FOLDERS.length - 1 });
const ownFolder = fc.integer({ min: 2, max: FOLDERS.length - 1 });
const keyword = fc.constantFrom("$seen", "$flagged", "work");

const step = (weight, by, kind, fields = {}) => ({
  weight,
  arbitrary: fc.record({ by: fc.constant(by), kind: fc.constant(kind), ...fields }, { noNullPrototype: true }),
});

const mailSteps = (by, onMessage = { message }) => [
  step(3, by, "addKeyword", { ...onMessage, keyword }),
  step(2, by, "removeKeyword", { ...onMessage, keyword }),
  step(5, by, "move", { ...onMessage, folder }),
  step(3, by, "copy", { ...onMessage, folder }),
  step(2, by, "destroy", onMessage),
  step(3, by, "append", { folder, replyTo: message }),
  step(1, by, "rename", { folder: ownFolder }),
];

export const sequences = fc.array(
  fc.oneof(
    ...mailSteps("api", { message, optimistic: fc.boolean() }),
    step(2, "api", "unlabel", { message }),
    step(1, "api", "bulkRead", { folder }),
    ...mailSteps("other"),
    step(1, "other", "renumber", { folder }),
    step(2, "world", "cut"),
    step(2, "world", "cutAfterPush"),
    step(1, "world", "cutBeforePush"),
    step(2, "world", "toggleNetwork"),
    step(1, "world", "restart"),
    step(2, "world", "disturbReplicas"),
    step(2, "world", "rest"),
  ),
  { minLength: 4, maxLength: 20, size: "max" },
);
