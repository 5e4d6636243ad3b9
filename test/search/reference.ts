// A mailbox as an array, and queries as text beside the plainest test of what that text means. It uses no product code.
import fc from "fast-check";
import { mail } from "../lab/mail.ts";

export const FOLDERS = ["Work", "Tiny"];
const WORDS = ["alpha", "alpine", "beta", "gamma", "delta", "zeta"];
const FIELDS = ["subject", "from", "to", "cc", "body", "filename"];
const TAGS = ["red", "red wine"];
const FIRST_DAY = Date.UTC(2020, 0);
const DAYS = 60;

const weighted = (weights) =>
  fc.oneof(...Object.entries(weights).map(([value, weight]) => ({ arbitrary: fc.constant(value), weight })));
const sometimes = (percent, arbitrary) =>
  fc.oneof({ arbitrary, weight: percent }, { arbitrary: fc.constant([]), weight: 100 - percent });
const skewedWord = weighted({ alpha: 50, alpine: 10, beta: 30, gamma: 8, delta: 2, zeta: 1 });
const words = (maxLength) => fc.array(skewedWord, { minLength: 1, maxLength });
const keyword = (percent, name) => sometimes(percent, fc.constant([name]));

/** Skewed, so that a thousand letters have sets and words on both sides of what the planner calls small. */
export const anyLetter = fc.record({
  account: weighted({ 0: 9, 1: 1 }).map(Number),
  in: fc.uniqueArray(weighted({ inbox: 30, archive: 50, Work: 10, Tiny: 1, sent: 3, trash: 6, junk: 3 }), {
    minLength: 1,
    maxLength: 2,
  }),
  keywords: fc
    .tuple(keyword(55, "$seen"), keyword(8, "$flagged"), keyword(40, TAGS[0]), keyword(3, TAGS[1]))
    .map((lists) => lists.flat()),
  // Few distinct times, so that many letters tie.
  date: fc.nat(DAYS * 2).map((halfDays) => FIRST_DAY + halfDays * 43_200_000),
  subject: words(2),
  from: words(2),
  to: words(1),
  cc: sometimes(30, words(1)),
  body: words(6),
  filename: sometimes(35, words(2)),
  list: sometimes(20, words(1)),
  padding: fc.nat(400),
  /** How many letters back its parent is. One past the start is a message that is never seen. */
  replyTo: sometimes(40, fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 1 })),
  destroyed: weighted({ no: 30, yes: 1 }).map((answer) => answer === "yes"),
});

/** Gives each letter its bytes and thread. */
export function written(letters) {
  const done = [];
  for (const [index, letter] of letters.entries()) {
    const parent = index - (letter.replyTo[0] ?? 0);
    const raw = mail({
      subject: letter.subject.join(" "),
      from: `${letter.from.join(" ")} <x@y.test>`,
      to: `${letter.to} <x@y.test>`,
      text: `${letter.body.join(" ")} ${".".repeat(letter.padding)}`,
      date: new Date(letter.date),
      messageId: `${index}@y.test`,
      inReplyTo: parent === index ? undefined : `${parent}@y.test`,
      headers: {
        Cc: letter.cc.map((name) => `${name} <x@y.test>`)[0],
        "List-Id": letter.list.map((id) => `<${id}>`)[0],
      },
      attachments: letter.filename.length > 0 ? [{ filename: letter.filename.join("-"), content: "0" }] : [],
    });
    const inherited = done[parent]?.account === letter.account ? done[parent].thread : `${letter.account} ${parent}`;
    done.push({ ...letter, index, raw, size: raw.length, thread: inherited });
  }
  return done;
}

function hasPhrase(text, phrase, prefix) {
  return ` ${text.join(" ")} `.includes(` ${phrase.join(" ")}${prefix ? "" : " "}`);
}

/** A term is `{text, test}`. `names` lists the mailboxes that it asks for, and `excludes` those that it negates. */
const term = (text, test, names = [], excludes = []) => ({ text, test, names, excludes });

const textTerm = fc
  .tuple(
    fc.option(fc.constantFrom(...FIELDS, "list"), { freq: 2 }),
    fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 2 }),
    weighted({ "": 4, "*": 1 }),
  )
  .map(([field, whole, star]) => {
    const phrase = star ? whole.with(-1, whole.at(-1).slice(0, 3)) : whole;
    const fields = field ? [field] : FIELDS;
    return term(`${field ? `${field}:` : ""}"${phrase.join(" ")}"${star}`, (letter) =>
      fields.some((name) => hasPhrase(letter[name], phrase, star)),
    );
  });

/** `world` has `letters`, with their `id` and `conversationId`, and `accounts`. */
export function anyQuery({ letters, accounts }) {
  const marked = (text, name) => term(text, ({ keywords }) => keywords.includes(name));
  const day = fc.nat(DAYS).map((days) => FIRST_DAY + days * 86_400_000);
  const dateOf = (time) => new Date(time).toISOString().slice(0, 10);
  const letter = fc.nat(letters.length - 1).map((index) => letters[index]);
  const filterTerm = fc.oneof(
    fc
      .constantFrom("inbox", "archive", "trash", "junk", "nowhere", ...FOLDERS)
      .map((name) => term(`in:${name}`, (candidate) => candidate.in.includes(name), [name])),
    fc.constantFrom(
      term("in:anywhere", () => true, ["trash", "junk"]),
      term("is:unread", ({ keywords }) => !keywords.includes("$seen")),
      term("has:attachment", ({ filename }) => filename.length > 0),
      marked("is:read", "$seen"),
      marked("is:flagged", "$flagged"),
      ...TAGS.map((tag) => marked(`tag:"${tag}"`, tag)),
      ...accounts.map(({ id }, index) => term(`account:${id}`, ({ account }) => account === index)),
    ),
    fc.oneof(
      day.map((time) => term(`before:${dateOf(time)}`, ({ date }) => date < time)),
      day.map((time) => term(`after:${dateOf(time)}`, ({ date }) => date >= time)),
      letter.map(({ size }) => term(`larger:${size}`, (candidate) => candidate.size > size)),
      letter.map(({ size }) => term(`smaller:${size}`, (candidate) => candidate.size < size)),
      letter.map(({ id }) => term(`id:${id}`, (candidate) => candidate.id === id)),
      letter.map((one) => term(`thread:${one.conversationId}`, ({ thread }) => thread === one.thread)),
    ),
  );
  const joined = (parts, separator, quantifier) =>
    term(
      `(${parts.map(({ text }) => text).join(separator)})`,
      (candidate) => parts[quantifier](({ test }) => test(candidate)),
      parts.flatMap(({ names }) => names),
      parts.flatMap(({ excludes }) => excludes),
    );
  const nested = (depth) => {
    if (depth === 0) return fc.oneof(textTerm, filterTerm);
    const inner = nested(depth - 1);
    const several = fc.array(inner, { minLength: 2, maxLength: 3 });
    return fc.oneof(
      { arbitrary: nested(0), weight: 3 },
      inner.map(({ text, test, names, excludes }) => term(`-(${text})`, (one) => !test(one), excludes, names)),
      several.map((parts) => joined(parts, " OR ", "some")),
      several.map((parts) => joined(parts, " ", "every")),
    );
  };
  return fc.array(nested(2), { minLength: 1, maxLength: 2 }).map((parts) => joined(parts, " ", "every"));
}

const SORT_VALUES = {
  date: () => 0,
  size: ({ size }) => size,
  from: ({ from }) => from.join(" "),
  subject: ({ subject }) => subject.join(" "),
};

/** Ties go by date, then by the order of storing, which is account by account. */
export function expectedHits(letters, { test, names }, { sort, order, mailbox, account }) {
  const isSearched = (name) => !["trash", "junk"].includes(name) || names.includes(name);
  const sortValue = SORT_VALUES[sort] ?? SORT_VALUES.date;
  const byValue = (a, b) => Number(sortValue(a) > sortValue(b)) - Number(sortValue(a) < sortValue(b));
  const hits = letters
    .filter((letter) => !letter.destroyed && letter.account === (account ?? letter.account) && test(letter))
    .filter((letter) => (mailbox ? letter.in.includes(mailbox) : letter.in.some(isSearched)))
    .sort((a, b) => byValue(a, b) || a.date - b.date || a.account - b.account || a.index - b.index);
  return order === "asc" ? hits : hits.reverse();
}
