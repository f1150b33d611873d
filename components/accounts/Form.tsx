"use client";
import { type ReactNode, useEffect, useState } from "react";
import { useAction } from "../api/use-action";
import { Problem } from "../controls/Notice";

interface Props {
  button: string;
  /** Gets the fields by name. They are cleared if it succeeds, and kept if it fails. */
  send(fields: Record<string, string>): Promise<unknown>;
  children: ReactNode;
}

export function Form({ button, send, children }: Props): ReactNode {
  // Until the script has loaded, the browser would send the fields by itself, to nowhere.
  const [isReady, setReady] = useState(false);
  useEffect(() => setReady(true), []);
  const submit = useAction(async (form: HTMLFormElement) => {
    await send(Object.fromEntries(new FormData(form)) as Record<string, string>);
    // `reset` would also turn each select back, behind React's back.
    for (const input of form.querySelectorAll<HTMLInputElement>("input[name]")) input.value = input.defaultValue;
  });
  return (
    <form
      className="stack"
      method="post"
      onSubmit={(event) => {
        event.preventDefault();
        void submit.run(event.currentTarget);
      }}
    >
      {children}
      <Problem message={submit.error} />
      <button type="submit" className="primary" disabled={!isReady || submit.isBusy}>
        {button}
      </button>
    </form>
  );
}
