import { type ReactNode, useId, useState } from "react";
import { addressText } from "../../src/model/mail-address.ts";
import { AddressInput } from "./address-field.tsx";
import { type Draft, recipientsOf, signatureOf } from "./draft.ts";
import { useSenders } from "./identities.ts";

/** The lines above the writing: sender, recipients and subject. */
export function Heading({ draft, onChange }: { draft: Draft; onChange: (change: Partial<Draft>) => void }): ReactNode {
  const id = useId();
  const senders = useSenders().filter(({ accountId }) => !draft.isAnswer || accountId === draft.accountId);
  const own = senders.filter(({ accountId }) => accountId === draft.accountId);
  const sender = own.find((identity) => identity.id === draft.identityId) ?? own[0];
  const [shown, setShown] = useState<readonly string[]>([]);
  const extra = (["cc", "bcc"] as const).filter((name) => shown.includes(name) || recipientsOf(draft[name]).length > 0);
  const LABELS = { cc: "Cc", bcc: "Bcc" };

  const choose = (index: number): void => {
    const chosen = senders[index];
    if (!chosen) return;
    const keepsTrailer = draft.trailer && !draft.trailer.isSignature;
    onChange({
      accountId: chosen.accountId,
      identityId: chosen.id,
      trailer: keepsTrailer ? draft.trailer : signatureOf(chosen),
    });
  };

  return (
    <>
      {senders.length > 1 && (
        <div className="composer-line">
          <label htmlFor={`${id}-from`}>From</label>
          <select
            id={`${id}-from`}
            value={sender && senders.indexOf(sender)}
            onChange={({ target }) => choose(Number(target.value))}
          >
            {senders.map((identity, index) => (
              <option key={identity.accountId + identity.id} value={index}>
                {addressText(identity)}
              </option>
            ))}
          </select>
        </div>
      )}
      <AddressInput label="To" field={draft.to} onChange={(to) => onChange({ to })}>
        {(["cc", "bcc"] as const)
          .filter((name) => !extra.includes(name))
          .map((name) => (
            <button
              key={name}
              type="button"
              className="reveal"
              aria-label={`Add ${LABELS[name]}`}
              onClick={() => setShown([...shown, name])}
            >
              {LABELS[name]}
            </button>
          ))}
      </AddressInput>
      {extra.map((name) => (
        <AddressInput
          key={name}
          label={LABELS[name]}
          field={draft[name]}
          onChange={(field) => {
            setShown(extra);
            onChange({ [name]: field });
          }}
        />
      ))}
      <div className="composer-line">
        <label htmlFor={`${id}-subject`}>Subject</label>
        <input
          id={`${id}-subject`}
          dir="auto"
          maxLength={2000}
          autoComplete="off"
          value={draft.subject}
          onChange={({ target }) => onChange({ subject: target.value })}
        />
      </div>
    </>
  );
}
