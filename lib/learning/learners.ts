import { supportVectors } from "./kernel/support-vectors";
import { linearDiscriminant, quadraticDiscriminant } from "./linear/discriminants";
import { logistic } from "./linear/logistic";
import { elasticNet, huber, lasso, leastSquares, ridge } from "./linear/regressions";
import { majority } from "./majority";
import type { LearnerName } from "./model-names";
import { naiveBayes } from "./naive-bayes";
import { nearestNeighbours } from "./neighbours/nearest-neighbours";
import { network } from "./network/network";
import { adaBoost } from "./trees/ada-boost";
import { boostedDepthwise, boostedLeafwise, boostedSymmetric } from "./trees/boosters";
import { decisionTree, extraTrees, randomForest } from "./trees/forests";
import { type AnyLearner, type MemberName, votingAmong } from "./voting";

const MEMBERS: Record<MemberName, AnyLearner> = {
  network,
  "random-forest": randomForest,
  "extra-trees": extraTrees,
  "decision-tree": decisionTree,
  knn: nearestNeighbours,
  "boosted-depthwise": boostedDepthwise,
  "boosted-leafwise": boostedLeafwise,
  "boosted-symmetric": boostedSymmetric,
  adaboost: adaBoost,
  svm: supportVectors,
  logistic,
  lda: linearDiscriminant,
  qda: quadraticDiscriminant,
  "naive-bayes": naiveBayes,
  majority,
  linear: leastSquares,
  ridge,
  lasso,
  "elastic-net": elasticNet,
  huber,
};

export const LEARNERS: Record<LearnerName, AnyLearner> = { ...MEMBERS, voting: votingAmong(MEMBERS) };
