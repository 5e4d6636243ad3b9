import "./field.css";
import { type ComponentProps, type ReactNode, useId } from "react";

type Labelled = { readonly label: string; readonly hint?: ReactNode };
type Controlled<Tag extends "input" | "textarea" | "select", Value = string> = Labelled &
  Omit<ComponentProps<Tag>, "onChange" | "value"> & {
    readonly value: Value;
    readonly onChange: (value: Value) => void;
  };

type Wiring = { id: string; className: string; "aria-describedby": string | undefined };

function Field({ label, hint, control }: Labelled & { control: (wiring: Wiring) => ReactNode }): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {control({ id, className: "control", "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function TextField({ label, hint, onChange, ...rest }: Controlled<"input">): ReactNode {
  const control = (wiring: Wiring): ReactNode => (
    <input {...wiring} {...rest} onChange={({ target }) => onChange(target.value)} />
  );
  return <Field label={label} hint={hint} control={control} />;
}

export function TextArea({ label, hint, onChange, ...rest }: Controlled<"textarea">): ReactNode {
  const control = (wiring: Wiring): ReactNode => (
    <textarea rows={4} {...wiring} {...rest} onChange={({ target }) => onChange(target.value)} />
  );
  return <Field label={label} hint={hint} control={control} />;
}

/** Its children are `option` elements. */
export function Select<Value extends string>({
  label,
  hint,
  onChange,
  ...rest
}: Controlled<"select", Value>): ReactNode {
  const control = (wiring: Wiring): ReactNode => (
    <select {...wiring} {...rest} onChange={({ target }) => onChange(target.value as Value)} />
  );
  return <Field label={label} hint={hint} control={control} />;
}

export function Checkbox({ label, hint, value, onChange, ...rest }: Controlled<"input", boolean>): ReactNode {
  return (
    <label className="checkbox">
      <input type="checkbox" {...rest} checked={value} onChange={({ target }) => onChange(target.checked)} />
      <span>
        {label}
        {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}

export function Form({ onSubmit, children }: { onSubmit: () => void; children: ReactNode }): ReactNode {
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}
