import type { Dataset, Run } from "@/lib/learning/learner";
import { network } from "@/lib/learning/network/network";
import { boostedLeafwise } from "@/lib/learning/trees/boosters";
import type { MemberInput } from "./member-features";

/** Gives the probabilities of the members' grades, row by row. */
export type Predictor = (input: MemberInput, run: Run) => Promise<Float64Array>;

export interface Member {
  name: string;
  mostLessons: number;
  train(input: MemberInput, target: Dataset["target"], run: Run): Promise<Predictor>;
}

/** Starting from the field model, they need few and small trees. */
const TREES = {
  ...boostedLeafwise.defaults,
  rounds: 50,
  learningRate: 0.12,
  maxLeaves: 16,
  minLeafRows: 60,
  l2: 20,
  featureShare: 0.5,
};
const NETWORK = { ...network.defaults, hiddenUnits: [32], learningRate: 0.01, maxEpochs: 8, patience: 2 };

export const MEMBERS: Member[] = [
  {
    name: "trees",
    mostLessons: 80_000,
    async train({ table, field }, target, run) {
      const trees = await boostedLeafwise.fit({ table, target }, TREES, run, field.map(Math.log));
      return (input, later) => boostedLeafwise.predict(trees, input.table, later, input.field.map(Math.log));
    },
  },
  {
    name: "network",
    mostLessons: 40_000,
    async train({ table }, target, run) {
      const layers = await network.fit({ table, target }, NETWORK, run);
      return (input, later) => network.predict(layers, input.table, later);
    },
  },
];
