import type { ReactNode } from "react";
import type { Schemas } from "../../src/client/index.ts";
import { client } from "../app/daemon.ts";
import { FormDialog } from "../ui/ask.tsx";
import { Checkbox, Select, TextField } from "../ui/field.tsx";
import { MailboxOptions, Matches } from "./mail-fields.tsx";
import { AccountSelect, changed, commaList, useFields } from "./parts.tsx";

export const ROLE_NAMES: Record<string, string> = { inbox: "Inbox", archive: "Archive", junk: "Junk", trash: "Trash" };

export function EditRule({ rule, close }: { rule?: Schemas["RuleState"]; close: () => void }): ReactNode {
  const { addKeywords = [], removeKeywords = [], moveTo = "" } = rule?.actions ?? {};
  const tags = addKeywords.filter((keyword) => keyword !== "$seen" && keyword !== "$flagged");
  const [values, field] = useFields({
    name: rule?.name ?? "",
    query: rule?.query ?? "",
    accountId: rule?.accountId ?? "",
    moveTo,
    add: tags.join(", "),
    remove: removeKeywords.join(", "),
    $seen: addKeywords.includes("$seen"),
    $flagged: addKeywords.includes("$flagged"),
  });
  const { name, query, accountId } = values;
  const submit = (): Promise<unknown> => {
    const flags = (["$seen", "$flagged"] as const).filter((flag) => values[flag]);
    const actions = {
      addKeywords: [...flags, ...commaList(values.add, tags)],
      removeKeywords: commaList(values.remove, removeKeywords),
      moveTo: values.moveTo || undefined,
    };
    const body = { name, query, actions, accountId: accountId || null };
    return changed(
      rule ? client.patch("/v1/rules/{id}", { path: { id: rule.id }, body }) : client.post("/v1/rules", { body }),
    );
  };
  return (
    <FormDialog title={rule ? "Edit the rule" : "Add a rule"} action="Save" submit={submit} close={close}>
      <div className="pair">
        <TextField label="Name" required {...field("name")} />
        <AccountSelect {...field("accountId")} />
      </div>
      <TextField
        label="When new mail matches"
        placeholder="from:billing OR subject:receipt"
        required
        spellCheck={false}
        {...field("query")}
      />
      <Matches q={query} accountId={accountId} />
      <Select label="Move it to" {...field("moveTo")}>
        <option value="">Leave it where it is</option>
        {Object.entries(ROLE_NAMES).map(([role, label]) => (
          <option key={role} value={role}>
            {label}
          </option>
        ))}
        <MailboxOptions accountId={accountId} keep={({ id, role }) => !ROLE_NAMES[role ?? ""] || id === moveTo} />
      </Select>
      <div className="pair">
        <TextField label="Add tags" placeholder="receipts, to do" {...field("add")} />
        <TextField label="Remove tags" {...field("remove")} />
        <Checkbox label="Mark it as read" {...field("$seen")} />
        <Checkbox label="Flag it" {...field("$flagged")} />
      </div>
    </FormDialog>
  );
}
