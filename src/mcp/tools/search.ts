import Type from "typebox";
import { described, nullable, strict } from "../../model/schema.ts";
import { READS_MAIL, tool } from "../tool.ts";
import { account, excerptOf, notice, noticeField, readingsOf, rowFields, rowOf } from "../views.ts";

const DEFAULT_ROWS = 10;

const SORTS = {
  newest: { sort: "date", order: "desc" },
  oldest: { sort: "date", order: "asc" },
  relevance: { sort: "relevance", order: "desc" },
} as const;

export const searchMail = tool({
  name: "search_mail",
  title: "Search mail",
  description: `Finds messages in all accounts. With no query it lists the newest.
All words must match, ignoring case and accents, with no stemming: use invoic* for both invoice and invoices.
Also: "a phrase", OR, -not, (groups), from: to: cc: subject: body: filename: list: tag: in:inbox in:"Work/Plans" has:attachment is:unread|read|flagged|answered|draft after:2026-01-31 before:2026-03-01 newer:7d older:1y larger:5M.
Trash and Junk are left out unless you add in:trash, in:junk or in:anywhere.`,
  needs: ["read"],
  annotations: READS_MAIL,
  input: {
    query: Type.Optional(described("Such as: from:ann invoice newer:30d", Type.String())),
    sort: Type.Optional(described("`newest` by default.", Type.Enum(["newest", "oldest", "relevance"]))),
    limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 50, description: `${DEFAULT_ROWS} by default.` })),
    cursor: Type.Optional(described("The `nextCursor` of the same search.", Type.String())),
    account,
  },
  output: {
    ...noticeField,
    total: Type.Integer(),
    complete: described("False while older mail is still being synced, and so was not searched.", Type.Boolean()),
    messages: Type.Array(strict({ ...rowFields, untrustedExcerpt: Type.String() })),
    nextCursor: nullable(Type.String()),
  },
  async run(session, { query: q, sort = "newest", limit = DEFAULT_ROWS, cursor, account }) {
    const { client, scope, signal } = session;
    const accountId = account === undefined ? scope.accountId : await session.accountId(account);
    const query = { ...scope, ...SORTS[sort], accountId, q, limit, cursor, total: true, snippets: true };
    const { items, snippets = [], total = 0, complete, nextCursor } = await client.get("/v1/search", { query, signal });
    const readings = await readingsOf(session, items);
    const messages = items.map(async (message, index) => ({
      ...(await rowOf(session, message)),
      untrustedExcerpt: excerptOf(readings[index]?.text ?? "", snippets[index]?.body.find(({ match }) => match)?.text),
    }));
    return { notice, total, complete, messages: await Promise.all(messages), nextCursor };
  },
});
