"use client";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useTranslations } from "use-intl";
import { Input } from "../controls/Fields";
import { Notice } from "../controls/Notice";

/** A link or a token of which the server keeps only a hash. Give it the secret as its key. */
export function ShownOnce({ label, secret }: { label: string; secret: string }): ReactNode {
  const t = useTranslations("accounts.once");
  const field = useRef<HTMLInputElement>(null);
  const [isCopied, setCopied] = useState(false);
  useEffect(() => field.current?.focus(), []);
  function copy(): void {
    field.current?.select();
    // navigator.clipboard needs HTTPS, which an office network may lack.
    setCopied(document.execCommand("copy"));
  }
  return (
    <Notice tone="warning">
      <div className="stack">
        <Input
          ref={field}
          label={label}
          hint={t("hint")}
          readOnly
          value={secret}
          onFocus={({ target }) => target.select()}
        />
        <p>
          <button type="button" className="small" onClick={copy}>
            {t(isCopied ? "copied" : "copy")}
          </button>
        </p>
      </div>
    </Notice>
  );
}
