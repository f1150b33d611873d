import { basename } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { GRADES, type Grade, type GradeRange } from "@/lib/damage/grades";
import { FILE_KINDS, type FileKind, PGA_UNITS, type ReadingOf, type ReadOptions } from "@/lib/formats/reading";

/** What commander makes of the flags below. */
export type ReadFlags = Omit<ReadOptions, "labels"> & { label?: ReadOptions["labels"] };

const FLAGS: Record<keyof ReadOptions, string> = {
  kind: "--kind <kind>",
  gradeField: "--grade-field <name>",
  idField: "--id-field <name>",
  dateField: "--date-field <name>",
  labels: "--label <text=grade>",
  crs: "--crs <system>",
  swapAxes: "--swap-axes",
  dateOrder: "--date-order <order>",
  pgaUnit: "--pga-unit <unit>",
  polygons: "--polygons <what>",
};

function parseRange(text: string): GradeRange | null {
  if (text === "not_assessed") return null;
  const [, grade, low = grade, high = grade] = (text.match(/^(\w+)(?::(\w+)\.\.(\w+))?$/) ?? []) as Grade[];
  const [from, shown, to] = [low, grade, high].map((name) => GRADES.indexOf(name));
  if (from >= 0 && from <= shown && shown <= to) return { grade, low, high };
  throw new InvalidArgumentError(
    `Expected TEXT=GRADE, TEXT=GRADE:LOW..HIGH or TEXT=not_assessed, with grades from ${GRADES.join(", ")}.`,
  );
}

function addLabel(mapping: string, labels: ReadOptions["labels"]): ReadOptions["labels"] {
  const at = mapping.lastIndexOf("=");
  return { ...labels, [mapping.slice(0, at).trim()]: parseRange(at < 0 ? "" : mapping.slice(at + 1).trim()) };
}

/** A flag for each choice about a file, except `--kind`: most commands know what each of their files is. */
export function addReadFlags(command: Command): Command {
  return command
    .option(FLAGS.gradeField, 'the column or place that holds the grade, such as "folder name"')
    .option(FLAGS.idField, "the column that holds the id")
    .option(FLAGS.dateField, "the column that holds the survey date")
    .option(
      FLAGS.labels,
      "how to read a label: 3=severe, red=severe:moderate..collapsed or 9=not_assessed; repeatable",
      addLabel,
    )
    .option(FLAGS.crs, "the coordinate system of projected positions, such as EPSG:32637")
    .option(FLAGS.swapAxes, "the file has longitude and latitude the wrong way round")
    .addOption(new Option(FLAGS.dateOrder, "how to read 06/02/2023").choices(["day-first", "month-first"]))
    .addOption(new Option(FLAGS.pgaUnit, "the unit of PGA").choices(PGA_UNITS))
    .addOption(new Option(FLAGS.polygons, "what a survey's polygons are").choices(["buildings", "blocks"]));
}

export function addKindFlag(command: Command): Command {
  return command.addOption(new Option(FLAGS.kind, "what the file is, if its content misleads").choices(FILE_KINDS));
}

/** Names the flag that would settle a fault. */
export function withFlagHint(message: string, needs: keyof ReadOptions | undefined): string {
  return needs ? `${message} Use ${FLAGS[needs]}.` : message;
}

export function readOptionsOf(flags: ReadFlags): ReadOptions {
  const { kind, gradeField, idField, dateField, label, crs, swapAxes, dateOrder, pgaUnit, polygons } = flags;
  return { kind, gradeField, idField, dateField, labels: label, crs, swapAxes, dateOrder, pgaUnit, polygons };
}

/** Reads the files named on the command line as one, and tells on standard error what was skipped or doubtful. */
export async function readPath<Kind extends FileKind = FileKind>(
  paths: string | string[],
  options: ReadOptions & { kind?: Kind },
  { quiet = false } = {},
): Promise<ReadingOf<Kind>> {
  // Every command loads this file for its flags, and not all of them need the readers.
  const { readInput } = await import("@/lib/formats/read-input");
  const files = [paths].flat().map((path) => ({ name: basename(path), path }));
  const reading = await readInput(files, options);
  if (quiet) return reading;
  const { skipped, warnings } = reading;
  const notes = [...warnings];
  if (skipped.length > 0) {
    notes.push(
      `Skipped rows: ${skipped.length.toLocaleString("en")}. The first is at ${skipped[0].where}: ${skipped[0].reason}`,
    );
  }
  if ("needs" in reading && reading.needs.length > 0)
    notes.push(`Use ${reading.needs.map((need) => FLAGS[need]).join(" and ")}.`);
  for (const note of notes) console.error(files.length === 1 ? `${files[0].name}: ${note}` : note);
  return reading;
}
