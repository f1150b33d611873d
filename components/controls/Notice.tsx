"use client";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { Sentence } from "../language/Sentence";

export function Notice({ tone = "info", children }: { tone?: "info" | "warning"; children: ReactNode }): ReactNode {
  return <div className={`notice ${tone}`}>{children}</div>;
}

/** Nothing, unless there is a message. */
export function Problem({ message }: { message: string | null | undefined }): ReactNode {
  if (!message) return null;
  return (
    <div className="notice problem" role="alert">
      <Sentence text={message} />
    </div>
  );
}

/** Stands in for data that has not come: its error, or a sign of waiting. */
export function Waiting({ error }: { error?: Error }): ReactNode {
  const t = useTranslations("common");
  if (error) return <Problem message={error.message} />;
  return (
    <p className="waiting" role="status">
      {t("loading")}
    </p>
  );
}
