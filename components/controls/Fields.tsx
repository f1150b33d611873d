"use client";
import type { ComponentProps, ReactNode } from "react";

interface Labelled {
  label: string;
  hint?: string;
}

function Hint({ hint }: Pick<Labelled, "hint">): ReactNode {
  return hint && <span className="hint">{hint}</span>;
}

export function Input({ label, hint, ...input }: Labelled & ComponentProps<"input">): ReactNode {
  return (
    <label className="field">
      <span>{label}</span>
      <input {...input} />
      <Hint hint={hint} />
    </label>
  );
}

interface SelectProps<Value> extends Labelled {
  value: Value;
  options: readonly (readonly [value: Value, text: string])[];
  onChange(value: Value): void;
  hidesLabel?: boolean;
  required?: boolean;
}

export function Select<Value extends string>({
  label,
  hint,
  value,
  options,
  onChange,
  hidesLabel,
  required,
}: SelectProps<Value>): ReactNode {
  return (
    <label className="field">
      <span className={hidesLabel ? "unseen" : undefined}>{label}</span>
      <select required={required} value={value} onChange={({ target }) => onChange(target.value as Value)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
      <Hint hint={hint} />
    </label>
  );
}

export function Check({
  label,
  hint,
  checked,
  onChange,
}: Labelled & { checked: boolean; onChange(checked: boolean): void }): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
      <span>
        {label} <Hint hint={hint} />
      </span>
    </label>
  );
}

export function toggled<Item>(items: readonly Item[], item: Item): Item[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}
