import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Button } from "./button.tsx";
import { Dialog, DialogActions, showDialog } from "./dialog.tsx";
import { Form, TextField } from "./field.tsx";
import { ErrorNotice } from "./notice.tsx";

type Question = {
  readonly title: string;
  readonly action: string;
  /** The first value of each field, by its label. */
  readonly fields: Readonly<Record<string, string>>;
  /** Takes the values in the fields' order. If it fails, the dialog stays and says why. */
  readonly submit: (...values: string[]) => unknown;
};

export function ask(question: Question): Promise<void> {
  return showDialog((close) => <Ask {...question} close={close} />);
}

function Ask({ title, action, fields, submit, close }: Question & { close: () => void }): ReactNode {
  const [values, setValues] = useState(fields);
  const submission = useMutation({
    mutationFn: async () => submit(...Object.values(values).map((value) => value.trim())),
    onSuccess: () => close(),
  });
  return (
    <Dialog title={title} onClose={close}>
      <Form onSubmit={submission.mutate}>
        {Object.entries(values).map(([label, value]) => (
          <TextField
            key={label}
            label={label}
            required
            value={value}
            onChange={(text) => setValues({ ...values, [label]: text })}
          />
        ))}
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
