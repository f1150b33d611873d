import type { Comparison, Entry, TestResult } from "@/lib/learning/comparison/comparison";

/** What goes in Tables 6 to 8 of the regional publication. */
export interface PublishedTables {
  /** Table 6: by test accuracy, with no baseline. */
  ranking: Entry[];
  /** Table 7: the random forest, or the best model if no forest was compared. */
  detailed: Entry | undefined;
  /** Table 8: severe against the rest. */
  severeAuc: { entry: Entry; random: number | null; areas: number | null }[];
}

export function publishedTables({ entries, classes }: Comparison): PublishedTables {
  const ranking = entries
    .filter(({ model }) => model !== "majority")
    .sort((a, b) => b.random.accuracy - a.random.accuracy);
  const auc = (result: TestResult | null): number | null => result?.roc[classes.indexOf("severe")]?.auc ?? null;
  return {
    ranking,
    detailed: ranking.find(({ model }) => model === "random-forest") ?? ranking[0],
    severeAuc: ranking.map((entry) => ({ entry, random: auc(entry.random), areas: auc(entry.areas) })),
  };
}
