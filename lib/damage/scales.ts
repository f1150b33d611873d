import { foldText } from "./fold-text";
import type { Grade, GradeRange, Source } from "./grades";

export interface Scale {
  name: string;
  source: Source;
  /** By `labelKey`. */
  ranges: Map<string, GradeRange>;
}

/** Spaces are dropped, because forms and file names often run the words together. */
export function labelKey(text: string): string {
  return foldText(text).replaceAll(" ", "");
}

type Step = [labels: string, grade: Grade, low?: Grade, high?: Grade];

function scale(name: string, source: Source, steps: Step[]): Scale {
  const entries = steps.flatMap(([labels, grade, low = grade, high = grade]) =>
    labels.split(", ").map((label): [string, GradeRange] => [labelKey(label), { grade, low, high }]),
  );
  return { name, source, ranges: new Map(entries) };
}

function ems98(step: number, ...names: string[]): string {
  const numbered = ["grade ", "damage grade ", "DG", "D", "EMS ", "EMS-98 grade "].map((prefix) => `${prefix}${step}`);
  return [...numbered, ...names].join(", ");
}

/** The ranges are a judgement, not a standard. Where scales share a label, the earlier scale wins a tie. */
export const SCALES: Scale[] = [
  scale("Aftermap", "field", [
    ["none, no damage", "none"],
    ["slight", "slight"],
    ["moderate", "moderate"],
    ["severe", "severe"],
    ["urgent demolition", "urgent_demolition"],
    ["collapsed", "collapsed"],
  ]),
  scale("Turkish", "field", [
    ["hasarsız, hasar yok, hasarı yok, hasar görmemiş, sağlam", "none"],
    ["az hasarlı, az hasar, az, hafif hasarlı, hafif hasar, hafif", "slight"],
    ["orta hasarlı, orta hasar, orta", "moderate"],
    ["ağır hasarlı, ağır hasar, ağır", "severe"],
    ["acil yıktırılacak, acil yıkılacak, acil yıkım, acil yıkılması gereken, acil", "urgent_demolition"],
    [
      "acil yıktırılacak ağır hasarlı, ağır hasarlı acil yıktırılacak, ağır hasarlı acil yıkılacak",
      "urgent_demolition",
    ],
    ["yıkık, yıkılmış, yıkıldı, göçük, göçmüş, enkaz", "collapsed"],
    // Kobo makes the name of a choice from its label, and drops the Turkish letters.
    ["hasars_z", "none"],
    ["az_hasarl", "slight"],
    ["orta_hasarl", "moderate"],
    ["a__r_hasarl", "severe"],
    ["acil_y_kt_r_lacak, acil_y_k_lacak", "urgent_demolition"],
    ["y_k_k", "collapsed"],
  ]),
  scale("Copernicus", "imagery", [
    ["no visible damage, not affected", "none", "none", "moderate"],
    ["possibly damaged, negligible to slight damage", "slight", "none", "severe"],
    ["moderately damaged", "moderate", "slight", "severe"],
    ["damaged, highly damaged", "severe", "moderate", "urgent_demolition"],
    ["destroyed, completely destroyed", "collapsed", "urgent_demolition", "collapsed"],
  ]),
  // The Turkish grades as reports translate them.
  scale("English", "field", [
    ["none, no damage, undamaged, not damaged, intact", "none"],
    ["slight, slight damage, slightly damaged, light, light damage, lightly damaged, low damage", "slight"],
    ["minor, minor damage", "slight"],
    ["moderate, moderate damage, moderately damaged, medium damage", "moderate"],
    ["severe, severe damage, severely damaged, heavy, heavy damage, heavily damaged", "severe"],
    ["major, major damage", "severe", "moderate", "urgent_demolition"],
    ["urgent demolition, to be urgently demolished, to be demolished urgently", "urgent_demolition"],
    ["requiring urgent demolition, needs urgent demolition, immediate demolition", "urgent_demolition"],
    ["partial collapse, partially collapsed", "collapsed", "urgent_demolition", "collapsed"],
    ["collapsed, collapse, complete collapse, total collapse, totally collapsed, completely collapsed", "collapsed"],
    ["destroyed", "collapsed", "urgent_demolition", "collapsed"],
  ]),
  scale("EMS-98", "field", [
    [ems98(0, "no damage"), "none"],
    [ems98(1, "negligible to slight damage", "negligible to slight"), "slight", "none", "slight"],
    [ems98(2, "moderate damage", "moderate"), "moderate", "slight", "moderate"],
    [ems98(3, "substantial to heavy damage", "substantial to heavy"), "severe", "moderate", "severe"],
    [
      ems98(4, "very heavy damage", "very heavy", "çok ağır hasarlı", "çok ağır hasar"),
      "severe",
      "severe",
      "urgent_demolition",
    ],
    [ems98(5, "destruction"), "collapsed"],
  ]),
  scale("Hazus", "field", [
    ["none, no damage", "none"],
    ["slight, slight damage", "slight"],
    ["moderate, moderate damage", "moderate", "slight", "moderate"],
    ["extensive, extensive damage", "severe", "moderate", "severe"],
    ["complete, complete damage", "collapsed", "severe", "collapsed"],
  ]),
  scale("ATC-20", "field", [
    ["inspected, green tag, green tagged, green placard", "none", "none", "slight"],
    [
      "restricted use, restricted, limited entry, yellow tag, yellow tagged, yellow placard",
      "moderate",
      "slight",
      "severe",
    ],
    ["unsafe, red tag, red tagged, red placard", "severe", "moderate", "collapsed"],
  ]),
  scale("UNOSAT", "imagery", [
    ["no visible damage", "none", "none", "moderate"],
    ["possible damage, possibly damaged, potentially damaged", "slight", "none", "severe"],
    ["moderate damage, moderately damaged", "moderate", "slight", "severe"],
    ["severe damage, severely damaged, damage, damaged", "severe", "moderate", "urgent_demolition"],
    ["destroyed", "collapsed", "urgent_demolition", "collapsed"],
  ]),
];

export const NOT_ASSESSED = new Set(
  [
    "tespit_yap_lamad, de_erlendirme_d, kapsam_d",
    "tespit yapılamadı, tespit yapılmadı, tespit edilemedi, bina kilitli inceleme yapılamadı, inceleme yapılamadı",
    "bina kilitli, kilitli, girilemedi, değerlendirme dışı, kapsam dışı, incelenmedi, bilinmiyor, belirsiz",
    "not analysed, not analyzed, not assessed, unassessed, not inspected, not surveyed, not evaluated, not applicable",
    "no access, inaccessible, locked, out of scope, unknown, unclassified, no data, pending, n/a, null, nan",
  ].flatMap((labels) => labels.split(", ").map(labelKey)),
);
