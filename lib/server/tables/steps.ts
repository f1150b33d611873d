// Each step as a task runs it: from a table and a request to a result, and perhaps a record to store.
import type { PlainTable } from "@/lib/formats/read-plain-table";
import { cellSpeller, type OutputColumn, rowCountOf } from "@/lib/formats/writers/columns";
import type { Run } from "@/lib/learning/learner";
import { stepOf } from "@/lib/learning/runs";
import { externalBuildings, labelledBuildings } from "@/lib/screening/labelled-buildings";
import { listColumns, traitColumns } from "@/lib/screening/list-columns";
import { priorityList } from "@/lib/screening/priority-list";
import { type RiskModel, trainRisk } from "@/lib/screening/train-risk";
import { applyModel } from "@/lib/tables/apply-model";
import { columnNamed } from "@/lib/tables/cells";
import { giveawayWarnings } from "@/lib/tables/giveaways";
import { groupsOf, labelledTable } from "@/lib/tables/labelled-table";
import { profileOf } from "@/lib/tables/profile";
import { readingNotes } from "@/lib/tables/reading-notes";
import { compareModels, type TableModel, testModel, trainTable } from "@/lib/tables/train-table";
import type { RequestOf, Step } from "./requests";
import type { ModelFacts, Output, Results, Sample } from "./results";

export interface StepInputs {
  table: PlainTable;
  model: TableModel | RiskModel | null;
  external: PlainTable | null;
  run: Run;
  interim(result: object): void;
}

export interface Outcome<Name extends Step = Step> {
  result: Results[Name];
  record?: TableModel | RiskModel | Output;
  /** If the record is a model. */
  facts?: ModelFacts;
}

const SAMPLE_ROWS = 20;
const SAMPLE_CHARS = 80;
const SHOWN_BUILDINGS = 5000;

function sampleOf(columns: OutputColumn[]): Sample {
  const spellers = columns.map((column) => cellSpeller(column, (text) => text.slice(0, SAMPLE_CHARS).toWellFormed()));
  const length = Math.min(SAMPLE_ROWS, columns[0] ? rowCountOf(columns[0]) : 0);
  return {
    head: columns.map(({ name }) => name),
    rows: Array.from({ length }, (_, row) => spellers.map((spell) => spell(row))),
  };
}

/** A run that sends `result` again whenever the network ends an epoch. */
function watching(result: Results["keep"], { run, interim }: StepInputs): Run {
  return {
    ...run,
    onEpoch(epoch) {
      result.epochs.push(epoch);
      interim(result);
    },
  };
}

export const STEPS: { [Name in Step]: (request: RequestOf<Name>, inputs: StepInputs) => Promise<Outcome<Name>> } = {
  read: async (_, { table }) => ({
    result: {
      rowCount: table.rowCount,
      hasPositions: table.positions !== null,
      sample: sampleOf(table.columns),
      notes: readingNotes(table),
    },
  }),

  profile: async ({ choices }, { table }) => ({ result: profileOf(labelledTable(table, choices)) }),

  async compare({ choices, models }, inputs) {
    const labelled = labelledTable(inputs.table, choices);
    const result: Results["compare"] = {
      classes: labelled.classes,
      scores: [],
      epochs: [],
      notes: giveawayWarnings(labelled.data),
    };
    for await (const score of compareModels(models, labelled, watching(result, inputs))) {
      result.scores.push(score);
      inputs.interim(result);
    }
    return { result };
  },

  // A kept model always has a score beside it, so one that learns from every row is tested first.
  async keep({ choices, model: name }, inputs) {
    const labelled = labelledTable(inputs.table, choices);
    const result = { epochs: [] };
    const { model, score: own } = await trainTable(name, labelled, stepOf(watching(result, inputs), 0, 2, "Training"));
    const isTested = own !== null && labelled.groups === null;
    const score = isTested
      ? own
      : (await testModel(name, labelled, stepOf(inputs.run, 1, 2, "Testing on hidden buildings"))).score;
    const facts = {
      kind: "table",
      model: name,
      target: model.targetName,
      rowCount: labelled.data.table.rowCount,
      score,
    } as const;
    return { result, record: model, facts };
  },

  async predict(request, { table, model, run }) {
    const { classes } = model as TableModel;
    const { columns, ...summary } = await applyModel(model as TableModel, table, request, run);
    const { rowCount, positions } = table;
    const sample = sampleOf(columns.map((column) => ({ ...column, decimals: column.decimals && 2 })));
    return {
      result: { ...summary, rowCount, classes, sample, isMappable: positions !== null },
      record: { columns, positions, traits: null },
    };
  },

  async screen({ choices }, { table, model, run }) {
    const list = await priorityList(table, choices, model as RiskModel | null, run);
    const { buildings } = list;
    const placed = buildings.filter(({ at }) => at).length;
    return {
      result: { ...list, count: buildings.length, placed, buildings: buildings.slice(0, SHOWN_BUILDINGS) },
      record: { columns: listColumns(list), positions: null, traits: placed > 0 ? traitColumns(list) : null },
    };
  },

  async "train-risk"({ choices, group, asPublished }, { table, external, run }) {
    const labelled = labelledBuildings(table, choices);
    const groups = group === undefined ? null : groupsOf(columnNamed(table, group), labelled.rows);
    const plan = { groups, external: external && externalBuildings(external, choices), asPublished };
    const { model, training } = await trainRisk(labelled, plan, run);
    const facts = {
      kind: "screening",
      rowCount: training.buildings,
      aucs: training.heldOut.all,
      isAsPublished: asPublished,
    } as const;
    return { result: training, record: model, facts };
  },
};
