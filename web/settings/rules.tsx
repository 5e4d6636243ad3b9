import { ArrowDown, ArrowUp, ListFilter, Pause, Play, Plus, Trash2, Zap } from "lucide-react";
import type { ReactNode } from "react";
import type { Schemas } from "../../src/client/index.ts";
import { counted } from "../../src/model/amounts.ts";
import { client } from "../app/daemon.ts";
import { mailboxById, mailboxName } from "../app/mailboxes.ts";
import { Button } from "../ui/button.tsx";
import { confirm, showDialog } from "../ui/dialog.tsx";
import { fullDate } from "../ui/format.ts";
import { Row, Section } from "../ui/layout.tsx";
import { Menu } from "../ui/menu.tsx";
import { Badge, ErrorNotice } from "../ui/notice.tsx";
import { toast } from "../ui/toast.tsx";
import { EditRule, ROLE_NAMES } from "./edit-rule.tsx";
import { accountName, attempt, changed, Listing, Suspended, useSetting } from "./parts.tsx";

type Rule = Schemas["RuleState"];

const ADDING = new Map([
  ["$seen", "mark as read"],
  ["$flagged", "flag"],
]);

function effectOf({ actions: { addKeywords = [], removeKeywords = [], moveTo } }: Rule): string {
  const mailbox = mailboxById(moveTo ?? "");
  return [
    ...addKeywords.map((keyword) => ADDING.get(keyword) ?? `tag “${keyword}”`),
    ...removeKeywords.map((keyword) => `remove “${keyword}”`),
    ...(moveTo ? [`move to ${ROLE_NAMES[moveTo] ?? (mailbox ? mailboxName(mailbox) : "a deleted folder")}`] : []),
  ].join(", ");
}

function edit(rule?: Rule): Promise<void> {
  return showDialog((close) => <EditRule rule={rule} close={close} />);
}

async function apply(rule: Rule): Promise<void> {
  const path = { id: rule.id };
  const { total = 0 } = await client.get("/v1/rules/{id}/matches", { path, query: { limit: 1, total: true } });
  if (total === 0) return toast("No existing mail matches this rule.");
  const text = `The rule will ${effectOf(rule)}. This cannot be undone in one step.`;
  if (!(await confirm({ title: `Apply to ${counted(total, "message")}?`, text, action: "Apply" }))) return;
  await client.post("/v1/rules/{id}/apply", { path });
  toast(`Applied to ${counted(total, "message")}.`);
}

async function remove({ id, name }: Rule): Promise<void> {
  if (
    await confirm({ title: `Delete “${name}”?`, text: "What it has done stays done.", action: "Delete", danger: true })
  )
    await changed(client.delete("/v1/rules/{id}", { path: { id } }));
}

export function Rules(): ReactNode {
  const query = useSetting("rules", () => client.get("/v1/rules"));
  return (
    <Section
      title="Rules"
      lead="They run in this order on each new message. The first that moves it has its way."
      actions={
        <Button icon={Plus} onClick={() => edit()}>
          Add a rule
        </Button>
      }
    >
      <Listing
        query={query}
        empty={{
          icon: ListFilter,
          title: "No rules yet",
          lead: "A rule tags or files the new mail that matches a search.",
        }}
      >
        {(rule, index, all) => {
          const { id, name, enabled, accountId, matches, lastMatchAt } = rule;
          const change = (body: { enabled?: boolean; position?: number }): void =>
            attempt(client.patch("/v1/rules/{id}", { path: { id }, body }));
          return (
            <Row
              key={id}
              title={
                <>
                  {name} {!enabled && <Badge>Paused</Badge>}
                </>
              }
              detail={
                <>
                  <p>
                    <code>{rule.query}</code>
                    {accountId && ` in ${accountName(accountId)}`}: {effectOf(rule)}
                  </p>
                  <small>
                    {lastMatchAt
                      ? `Matched ${counted(matches, "message")}, last on ${fullDate(lastMatchAt)}`
                      : "No new mail has matched yet"}
                  </small>
                </>
              }
              actions={
                <>
                  <Button aria-label={`Edit ${name}`} onClick={() => edit(rule)}>
                    Edit
                  </Button>
                  <Menu
                    label={`More for ${name}`}
                    items={[
                      { label: "Apply to existing mail", icon: Zap, run: () => apply(rule) },
                      {
                        label: enabled ? "Pause" : "Resume",
                        icon: enabled ? Pause : Play,
                        run: () => change({ enabled: !enabled }),
                      },
                      index > 0 && { label: "Move up", icon: ArrowUp, run: () => change({ position: index - 1 }) },
                      index < all.length - 1 && {
                        label: "Move down",
                        icon: ArrowDown,
                        run: () => change({ position: index + 1 }),
                      },
                      { label: "Delete", icon: Trash2, run: () => remove(rule) },
                    ]}
                  />
                </>
              }
            >
              <Suspended reason={rule.suspended} onResume={() => change({ enabled: true })} />
              <ErrorNotice error={rule.error} />
            </Row>
          );
        }}
      </Listing>
    </Section>
  );
}
