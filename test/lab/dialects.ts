// How the big providers differ from Dovecot, for `startDialect`. Each follows its provider's documents, the RFCs that
// it advertises, and public bug reports.
import { inSet } from "./gmail/syntax.ts";

const advertising = (capabilities) => (text) =>
  text.replace(/^(\* CAPABILITY |\S+ OK \[CAPABILITY )[^\]]*/, `$1IMAP4rev1 LITERAL+ NAMESPACE ${capabilities}`);

/** No CONDSTORE, QRESYNC or SPECIAL-USE; one UIDVALIDITY for all folders; no flags but the standard ones. */
export const exchange = () => ({
  response: (text) =>
    advertising("ID UIDPLUS MOVE IDLE")(text)
      .replace(/ Dovecot.* ready\.$/, " The Microsoft Exchange IMAP4 service is ready.")
      .replace(/^(\* (?:OK \[|STATUS .*)UIDVALIDITY|.* \[(?:COPY|APPEND)UID) \d+/, "$1 14")
      .replace(/^(\* OK \[PERMANENTFLAGS .*) \\\*/, "$1"),
});

/** RFC822 comes back empty, and QRESYNC reports the first message as vanished although it is there. */
export const iCloud = () => ({
  response: advertising("ID ENABLE UIDPLUS IDLE CONDSTORE QRESYNC LIST-STATUS"),
  async command(text, ask) {
    if (/^UID FETCH .*[( ]RFC822[ )]/.test(text)) return ["OK FETCH completed"];
    return [...(/VANISHED\)$/.test(text) ? ["* VANISHED (EARLIER) 1"] : []), ...(await ask(text))];
  },
});

/** 163 and 126: no folder opens until ID has been sent after the login, and none tells its UIDNEXT. */
export function netEase() {
  let state = "new";
  return {
    response: (text) =>
      advertising("ID UIDPLUS")(text).replace(/^\* ID .*/, '* ID ("name" "Coremail Imap" "vendor" "Mailtech")'),
    async command(text, ask) {
      if (text.startsWith("LOGIN ")) state = "signed in";
      if (text.startsWith("ID ") && state === "signed in") state = "identified";
      if (/^(SELECT|EXAMINE) /.test(text) && state !== "identified")
        return ["NO SELECT Unsafe Login. Please contact support"];
      const responses = await ask(text.replace("UIDNEXT ", ""));
      return responses.filter((each) => !each.startsWith("* OK [UIDNEXT"));
    },
  };
}

/**
 * MESSAGELIMIT (RFC 9738): a command works on the `limit` highest UIDs of its set. Until UIDONLY (RFC 9586) is on, a
 * folder shows only its `limit` newest messages.
 */
export const yahoo = (limit) => () => {
  let uidOnly = false;
  const uidsIn = async (ask, set) =>
    (await ask(`UID SEARCH UID ${set}`))
      .find((text) => text.startsWith("* SEARCH"))
      .split(" ")
      .slice(2)
      .map(Number);
  return {
    response(text) {
      const shown = advertising(`ID ENABLE UIDPLUS MOVE IDLE UIDONLY MESSAGELIMIT=${limit}`)(text);
      if (!uidOnly) return shown.replace(/^\* (\d+) EXISTS/, (_, count) => `* ${Math.min(count, limit)} EXISTS`);
      return shown.replace(/^\* \d+ FETCH \(UID (\d+) ?/, "* $1 UIDFETCH (");
    },
    async command(text, ask) {
      if (text === "ENABLE UIDONLY") {
        uidOnly = true;
        return ["* ENABLED UIDONLY", "OK ENABLE completed"];
      }
      const [, name, set = "1:*", rest] = /^UID (FETCH|STORE|COPY|MOVE|EXPUNGE) (\S+)(.*)/.exec(text) ?? [];
      const isSearch = text.startsWith("UID SEARCH ");
      if (!name && !isSearch) return ask(text);
      const all = (await uidsIn(ask, "1:*")).slice(uidOnly ? 0 : -limit);
      const named = all.filter(inSet(isSearch ? (/ UID (\S+)/.exec(text)?.[1] ?? "1:*") : set, all.at(-1)));
      if (name === "COPY" && named.length > limit) return [`NO [MESSAGELIMIT ${limit}] Too many messages`];
      const done = named.slice(-limit).join() || "4294967295";
      const responses = await ask(isSearch ? `${text} UID ${done}` : `UID ${name} ${done}${rest}`);
      if (named.length > limit) responses.splice(-1, 1, `OK [MESSAGELIMIT ${limit} ${named.at(-limit)}] Partly done`);
      return responses;
    },
  };
};
