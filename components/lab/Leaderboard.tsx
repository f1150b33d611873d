"use client";
import type { ReactNode } from "react";
import { useFormatter, useTranslations } from "use-intl";
import { type Comparison, type Entry, ranked, type TestResult } from "@/lib/learning/comparison/comparison";
import type { ModelName } from "@/lib/learning/model-names";
import { useFigures } from "../language/use-figures";
import { useNames } from "./use-names";

interface Props {
  comparison: Comparison;
  waiting: ModelName[];
  shown: ModelName;
  show(model: ModelName): void;
  modelOnMap: string | undefined;
  /** Null if these models may not go on the map. */
  promote: ((model: ModelName) => void) | null;
  isPromoting: boolean;
}

const TESTS = ["areas", "random"] as const;
const SCORES = {
  accuracy: (result: TestResult) => result.accuracy,
  logLoss: (result: TestResult) => result.logLoss,
  macroF1: (result: TestResult) => result.macro.f1,
};
const SCORE_NAMES = Object.keys(SCORES) as (keyof typeof SCORES)[];

export function Leaderboard({ comparison, waiting, shown, show, modelOnMap, promote, isPromoting }: Props): ReactNode {
  const t = useTranslations("lab");
  const names = useNames();
  const format = useFormatter();
  const { decimal, count } = useFigures();
  const { areas, testRows } = comparison;
  const entries = ranked(comparison.entries);
  const baselinePlace = entries.findIndex(({ model }) => model === "majority");
  const measure = (value: number, unit: string): string =>
    format.number(value, { style: "unit", unit, maximumSignificantDigits: 2 });
  const size = ({ sizeBytes }: Entry): string =>
    sizeBytes < 1e6 ? measure(sizeBytes / 1e3, "kilobyte") : measure(sizeBytes / 1e6, "megabyte");

  return (
    <>
      <p className="hint">
        {areas && t("board.areas", { rows: count(areas.testRows), sideKm: measure(areas.sideKm, "kilometer") })}{" "}
        {t("board.random", { rows: count(testRows) })}
      </p>
      <div className="scrolls">
        <table className="leaderboard" aria-label={t("board.title")}>
          <thead>
            <tr>
              <th scope="col" rowSpan={2}>
                {t("model")}
              </th>
              {TESTS.map((test) => (
                <th key={test} scope="colgroup" colSpan={SCORE_NAMES.length} className={`test ${test}`}>
                  {t(`tests.${test}`)}
                </th>
              ))}
              {(["fitTime", "size", "map"] as const).map((name) => (
                <th key={name} scope="col" rowSpan={2} className="number">
                  {t(`board.${name}`)}
                </th>
              ))}
            </tr>
            <tr>
              {TESTS.flatMap((test) =>
                SCORE_NAMES.map((score) => (
                  <th key={test + score} scope="col" className={`number ${test}`}>
                    {t(`scores.${score}`)}
                  </th>
                )),
              )}
            </tr>
          </thead>
          <tbody>
            {entries.map((entry, place) => (
              <tr key={entry.model} className={place === baselinePlace ? "baseline" : undefined}>
                <th scope="row">
                  <button
                    type="button"
                    className="quiet"
                    aria-pressed={entry.model === shown}
                    onClick={() => show(entry.model)}
                  >
                    {names.model(entry.model)}
                  </button>{" "}
                  {place === baselinePlace && <span className="badge">{t("board.baseline")}</span>}{" "}
                  {entry.model === modelOnMap && <span className="badge">{t("board.onMap")}</span>}
                </th>
                {TESTS.flatMap((test) =>
                  SCORE_NAMES.map((score) => (
                    <td key={test + score} className={`number ${test}`}>
                      {entry[test] ? decimal(SCORES[score](entry[test]), 3) : "–"}
                    </td>
                  )),
                )}
                <td className="number">{measure(Math.max(entry.fitSeconds, 0.001), "second")}</td>
                <td className="number">{size(entry)}</td>
                <td className="number">
                  {promote && place !== baselinePlace && (
                    <button type="button" className="small" disabled={isPromoting} onClick={() => promote(entry.model)}>
                      {t("board.promote")} <span className="unseen">{names.model(entry.model)}</span>
                    </button>
                  )}
                </td>
              </tr>
            ))}
            {waiting.map((model, place) => (
              <tr key={model} className="hint">
                <th scope="row">{names.model(model)}</th>
                <td colSpan={2 * SCORE_NAMES.length + 3}>{t(place === 0 ? "board.training" : "board.waiting")}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="hint">{t("board.reading")}</p>
    </>
  );
}
