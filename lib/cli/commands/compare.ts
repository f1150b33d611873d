import { availableParallelism } from "node:os";
import { type Command, InvalidArgumentError, Option } from "commander";
import { compareModels } from "@/lib/estimate/learned/compare-models";
import type { ComparisonRequest } from "@/lib/estimate/learned/comparison-request";
import { DEFAULT_MODELS, MODEL_NAMES, MODEL_TITLES, type ModelName } from "@/lib/learning/model-names";
import { silent } from "@/lib/threads/progress";
import { comparisonText } from "../comparison-text";
import { addEvidenceFlags, type EvidenceFlags, readEvidence } from "../evidence-flags";

type Flags = EvidenceFlags & ComparisonRequest & { json?: boolean };

function parseModels(text: string): ModelName[] {
  const names = text === "all" ? [...MODEL_NAMES] : (text.split(",").map((name) => name.trim()) as ModelName[]);
  if (names.every((name) => MODEL_NAMES.includes(name))) return names;
  throw new InvalidArgumentError(`Expected all, or some of ${MODEL_NAMES.join(",")}.`);
}

async function compare(flags: Flags): Promise<void> {
  const { models, asPublished, crossValidate, clipOutliers, voting, balance, tuning, seed } = flags;
  const { evidence } = await readEvidence(flags);
  const comparison = await compareModels(
    evidence,
    { models, asPublished, crossValidate, clipOutliers, voting, balance, tuning },
    { seed, threads: availableParallelism(), progress: silent },
    ({ entries, waiting }) => {
      const latest = entries.at(-1);
      if (!latest) return;
      const onAreas = latest.areas ? `${latest.areas.accuracy.toFixed(3)} on unseen areas, ` : "";
      const place = `${entries.length}/${entries.length + waiting.length}`;
      console.error(
        `${place} ${MODEL_TITLES[latest.model]}: accuracy ${onAreas}${latest.random.accuracy.toFixed(3)} at random`,
      );
    },
  );
  console.log(flags.json ? JSON.stringify(comparison) : comparisonText(comparison));
}

export function register(program: Command): void {
  const command = program
    .command("compare")
    .description("compare learners on the surveyed buildings, on unseen areas and on a random split")
    .addOption(
      new Option("--models <a,b>", `all, or some of ${MODEL_NAMES.join(", ")}`)
        .argParser(parseModels)
        .default(DEFAULT_MODELS, "the publication's ten and their vote"),
    )
    .option("--as-published", "its four grades, every station, clipping and a hard vote, with its Tables 6 to 8", false)
    .option("--cross-validate", "five folds of rows and of areas (default up to 20,000 buildings, and as published)")
    .option("--no-cross-validate", "hide one fifth once")
    .option("--clip-outliers", "clip each feature 1.5 interquartile ranges outside its quartiles")
    .option("--no-clip-outliers", "do not, even as published")
    .addOption(new Option("--voting <method>", "how the best three vote (default: soft)").choices(["soft", "hard"]))
    .addOption(new Option("--balance <method>", "even out the grades in training").choices(["weights", "oversample"]))
    .addOption(new Option("--tuning <method>", "tune each learner on its training rows").choices(["grid", "tpe"]))
    .option("--json", "everything, with the data of every plot");
  addEvidenceFlags(command).action(compare);
}
