/** Query parameters that several routes share. */
import Type from "typebox";
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from "../model/limits.ts";
import { ClientMutationId } from "../model/mutation.ts";
import { Order, Sort } from "../model/page.ts";
import { described, Id } from "../model/schema.ts";

export const accountId = Type.Optional(described("Only this account.", Id));
export const mailboxId = Type.Optional(described("Only this mailbox.", Id));
export const messageId = Type.Optional(described("Only this message.", Id));
export const q = Type.Optional(described("A search, in the search language.", Type.String()));
export const clientMutationId = Type.Optional(ClientMutationId);

export const paging = {
  limit: Type.Optional(
    Type.Integer({
      minimum: 1,
      maximum: MAX_PAGE_SIZE,
      description: `Rows in the page; ${DEFAULT_PAGE_SIZE} by default.`,
    }),
  ),
  cursor: Type.Optional(described("The `nextCursor` of the page before.", Type.String())),
};

export const mailPaging = {
  ...paging,
  sort: Type.Optional(described("`date` by default, which is `receivedAt`. `relevance` needs `q`.", Sort)),
  order: Type.Optional(described("`desc` by default.", Order)),
  total: Type.Optional(described("Also count all rows in scope.", Type.Boolean())),
  snippets: Type.Optional(described("Also show where each row matches.", Type.Boolean())),
};
