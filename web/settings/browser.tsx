import type { ReactNode } from "react";
import { prefer, preferences } from "../app/preferences.ts";
import { signOut } from "../app/session.ts";
import { useStore } from "../app/store.ts";
import { Button } from "../ui/button.tsx";
import { Select } from "../ui/field.tsx";
import { Row, Rows, Section } from "../ui/layout.tsx";

export function Browser(): ReactNode {
  const { theme, plainText, trustedSenders } = useStore(preferences);
  return (
    <>
      <Section title="Preferences" lead="These are kept in this browser only.">
        <div className="pair">
          <Select label="Theme" value={theme} onChange={(value) => prefer({ theme: value })}>
            <option value="system">Follow the system</option>
            <option value="light">Light</option>
            <option value="dark">Dark</option>
          </Select>
          <Select
            label="Write in"
            value={plainText ? "plain" : "rich"}
            onChange={(value) => prefer({ plainText: value === "plain" })}
          >
            <option value="rich">Rich text</option>
            <option value="plain">Plain text</option>
          </Select>
        </div>
      </Section>
      <Section
        title="Remote images"
        lead={
          trustedSenders.length > 0
            ? "They load without asking for these senders."
            : "They load only when you ask, for every sender."
        }
      >
        <Rows>
          {trustedSenders.map((sender) => (
            <Row
              key={sender}
              title={sender}
              actions={
                <Button onClick={() => prefer({ trustedSenders: trustedSenders.filter((other) => other !== sender) })}>
                  Ask again
                </Button>
              }
            />
          ))}
        </Rows>
      </Section>
      <Section
        title="Sign out"
        lead="This browser forgets its token. letterd goes on syncing."
        actions={<Button onClick={signOut}>Sign out</Button>}
      />
    </>
  );
}
