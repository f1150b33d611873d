"use client";
import { type ReactNode, useState } from "react";

interface Props {
  label: string;
  hint: string;
  multiple?: boolean;
  onFiles(files: File[]): void;
}

/** The input covers the whole box, so the browser itself handles drops, clicks and the keyboard. */
export function FileDrop({ label, hint, multiple = true, onFiles }: Props): ReactNode {
  const [isOver, setOver] = useState(false);
  return (
    <label className="file-drop" data-over={isOver}>
      <strong>{label}</strong>
      <span className="hint">{hint}</span>
      <input
        type="file"
        multiple={multiple}
        onDragEnter={() => setOver(true)}
        onDragLeave={() => setOver(false)}
        onChange={({ target }) => {
          setOver(false);
          onFiles([...(target.files ?? [])]);
          // Otherwise choosing the same file again would not be noticed.
          target.value = "";
        }}
      />
    </label>
  );
}
