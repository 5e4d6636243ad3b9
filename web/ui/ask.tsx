import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Button } from "./button.tsx";
import { Dialog, DialogActions, showDialog } from "./dialog.tsx";
import { Form, TextField } from "./field.tsx";
import { ErrorNotice } from "./notice.tsx";

type Props = { title: string; action: string; submit: () => unknown; close: () => void; children: ReactNode };

/** Closes once `submit` has succeeded. If that fails, the dialog stays and says why. */
export function FormDialog({ title, action, submit, close, children }: Props): ReactNode {
  const submission = useMutation({ mutationFn: async () => submit(), onSuccess: () => close(), gcTime: 0 });
  return (
    <Dialog title={title} onClose={close}>
      <Form onSubmit={submission.mutate}>
        {children}
        <ErrorNotice error={submission.error} />
        <DialogActions>
          <Button onClick={() => close()}>Cancel</Button>
          <Button type="submit" variant="primary" busy={submission.isPending}>
            {action}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

type Question = Pick<Props, "title" | "action"> & {
  /** The first value of each field, by its label. */
  readonly fields: Readonly<Record<string, string>>;
  /** Takes the values in the fields' order. */
  readonly submit: (...values: string[]) => unknown;
};

export function ask(question: Question): Promise<void> {
  return showDialog((close) => <Ask {...question} close={close} />);
}

function Ask({ fields, submit, ...rest }: Question & { close: () => void }): ReactNode {
  const [values, setValues] = useState(fields);
  return (
    <FormDialog {...rest} submit={() => submit(...Object.values(values).map((value) => value.trim()))}>
      {Object.entries(values).map(([label, value]) => (
        <TextField
          key={label}
          label={label}
          required
          value={value}
          onChange={(text) => setValues({ ...values, [label]: text })}
        />
      ))}
    </FormDialog>
  );
}
