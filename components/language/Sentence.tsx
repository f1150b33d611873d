"use client";
import type { ReactNode } from "react";
import useSWRImmutable from "swr/immutable";
import { useLocale } from "use-intl";
import { sentenceTranslator } from "./translate-sentence";

const loadTurkish = async (): Promise<{ translate: (english: string) => string }> => ({
  translate: sentenceTranslator((await import("@/messages/tr/sentences.json")).default),
});

/** A sentence that the server wrote, in the reader's language. */
export function Sentence({ text }: { text: string }): ReactNode {
  const { data } = useSWRImmutable(useLocale() === "tr" ? "Turkish sentences" : null, loadTurkish);
  return data?.translate(text) ?? text;
}
