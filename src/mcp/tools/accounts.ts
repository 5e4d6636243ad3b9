import Type from "typebox";
import { pathTextsOf } from "../../client/names.ts";
import { described, nullable, strict } from "../../model/schema.ts";
import { identitiesOf } from "../composition.ts";
import { tool } from "../tool.ts";

const MAX_MAILBOXES = 300;

const Mailbox = strict({
  path: Type.String(),
  role: nullable(Type.String()),
  total: nullable(Type.Integer()),
  unread: nullable(Type.Integer()),
});

export const listAccounts = tool({
  name: "list_accounts",
  title: "List accounts and mailboxes",
  description:
    "The user's mail accounts, each with its sync state, the addresses that it sends as, and its mailboxes with their counts. Counts are null if you are limited to some of the mail.",
  needs: ["read"],
  annotations: { readOnlyHint: true, openWorldHint: false },
  input: {},
  output: {
    accounts: Type.Array(
      strict({
        id: Type.String(),
        name: Type.String(),
        email: Type.String(),
        state: described("`idle` is up to date.", Type.String()),
        sendsAs: Type.Array(Type.String()),
        mailboxes: Type.Array(Mailbox),
        moreMailboxes: Type.Optional(Type.Integer()),
      }),
    ),
  },
  async run(session) {
    const accounts = (await session.accounts()).map(async ({ id, name, email, status }) => {
      const [all, identities] = await Promise.all([session.mailboxes(id), identitiesOf(session, id)]);
      const paths = pathTextsOf(all);
      const mailboxes = all
        .filter(({ holdsMail }) => holdsMail)
        .toSorted((one, other) => Number(one.role === null) - Number(other.role === null))
        .map(({ id, role, totalMessages: total, unreadMessages: unread }) => ({
          path: paths.get(id) ?? id,
          role,
          total,
          unread,
        }));
      return {
        id,
        name,
        email,
        state: status.state,
        sendsAs: identities.map((identity) => identity.email),
        mailboxes: mailboxes.slice(0, MAX_MAILBOXES),
        ...(mailboxes.length > MAX_MAILBOXES && { moreMailboxes: mailboxes.length - MAX_MAILBOXES }),
      };
    });
    return { accounts: await Promise.all(accounts) };
  },
});
