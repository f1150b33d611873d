import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { parseAst } from "vitest/node";
import { sentenceTranslator } from "@/components/language/translate-sentence";
import catalogue from "@/messages/tr/sentences.json";

const translate = sentenceTranslator(catalogue);
const entries = Object.entries(catalogue);

describe("a sentence of the server, in Turkish", () => {
  it.each([
    [
      "Shock 2: Left out as dead, cut short or implausible: 12 of 244 station records.",
      "Sarsıntı 2: Çalışmadığı, erken kesildiği ya da makul olmadığı için 244 istasyon kaydından 12 tanesi dışarıda bırakıldı.",
    ],
    [
      "Of 3 surveys, 1 lists damaged buildings only, so the chance of no damage comes from the fragility curves.",
      "3 tespitten 1 tanesi yalnızca hasarlı binaları içeriyor; bu yüzden hasarsızlık olasılığı kırılganlık eğrilerinden alındı.",
    ],
    [
      "The model saw no building of these grades, and never gives them: no damage, slight, urgent demolition.",
      "Model şu derecelerde hiç bina görmedi ve bunları hiçbir zaman vermez: hasarsız, az hasarlı, acil yıktırılacak.",
    ],
    [
      "Its record stops after 21 s, while most last 105 s, and it reads 3.4 gal where about 210 gal is expected: it seems to miss the peak.",
      "Kayıtların çoğu 105 s sürerken bu kayıt 21 s sonra kesiliyor. Yaklaşık 210 gal beklenirken 3,4 gal ölçmüş: en büyük ivmeyi kaçırmış görünüyor.",
    ],
    [
      "a.zip: b.csv: None of its 1,200 rows can be used. At line 2: It has no position.",
      "a.zip: b.csv: Dosyadaki 1.200 satırın hiçbiri kullanılamıyor. 2. satır: Konumu yok.",
    ],
    [
      "tower.csv: Storey 3: the hardening is 1.5, but must be from 0 to 0.5 (a ratio: 3% is 0.03).",
      "tower.csv: 3. kat: pekleşme oranı 1,5 olarak verilmiş; 0 ile 0,5 arasında olmalıdır (oran olarak: %3 için 0,03).",
    ],
    ['runs.csv: At line 7: "x" under pga_g is not a number.', 'runs.csv: 7. satır: pga_g sütunundaki "x" sayı değil.'],
    [
      'At line 2, column "age": "old" is not a number.\nAt line 9, column "floors": "1.5" is not a whole number from 1 to 60.',
      '2. satır, "age" sütunu: bir sayı bekleniyordu, "old" bulundu.\n9. satır, "floors" sütunu: 1 ile 60 arasında bir tam sayı bekleniyordu, "1.5" bulundu.',
    ],
    [
      'a.csv: 1,200 rows with no grade in "hasar" took it from "durum".',
      'a.csv: 1.200 satır için "hasar" alanında derece yoktu; derece "durum" alanından alındı.',
    ],
    [
      'Outside the district that the row names: 1 row ("Defne"). With the axes swapped, 1 row would be inside. Longitude and latitude may be the wrong way round: check the map.',
      'Satırda adı geçen ilçe dışında kalan 1 satır var ("Defne"). Eksenler yer değiştirirse 1 satır içeride kalır. Enlem ile boylam yer değiştirmiş olabilir: haritayı denetleyin.',
    ],
    [
      "a.kml: The file is cut off: it ends in placemark 12, inside <name>.",
      "a.kml: Dosya yarım kalmış: (12. yer işaretinin içinde) <name> öğesi kapanmadan bitiyor.",
    ],
    [
      "Every station was left out. 3123: It recorded no motion. Shaking needs a sound station, a rupture, or an epicentre and magnitude.",
      "Bütün istasyonlar dışarıda bırakıldı. 3123: Hiç hareket kaydetmemiş. Sarsıntıyı hesaplamak için sağlam bir istasyon, bir kırık ya da merkez üssü ile büyüklük gerekir.",
    ],
    [
      "The USGS rupture of us6000jllz did not arrive within 30 s. Try again, or download the files elsewhere and load them here.",
      "USGS: us6000jllz depreminin kırığı 30 s içinde gelmedi. Yeniden deneyin ya da dosyaları başka bir yerde indirip buraya yükleyin.",
    ],
    ["hatay.csv is withdrawn.", "hatay.csv geri çekilmiş durumda."],
    ["✖ That time has passed\n  → at expiresAt", "✖ Bu zaman geçmişte kalıyor\n  → at expiresAt"],
  ])("is put together from its parts: %s", (english, turkish) => {
    expect(translate(english)).toBe(turkish);
  });

  it("has Turkish numbers, but coordinates and codes as they came", () => {
    expect(translate("Over 500 km from the earthquake: 1,234 rows, the first at longitude 37.125, latitude 3.5.")).toBe(
      "Depreme 500 km’den uzak 1.234 satır var; ilki boylam 37.125, enlem 3.5 konumunda.",
    );
    expect(translate("Stations left out as faulty: 31.25.")).toContain(": 31.25.");
  });

  it.each([
    "severe",
    "1,234.5",
    "It is empty.",
    "a: It is empty.",
    "x, severe",
    "$& {1}",
    "a\nsevere\nb",
    "a and 3 more",
  ])("keeps the quoted text %s", (text) => {
    expect(translate(`It has no field "${text}". Its fields are "${text}", "${text}" and 1,000 more.`)).toBe(
      `"${text}" adında bir alan yok. Dosyadaki alanlar: "${text}", "${text}" ve 1.000 tane daha.`,
    );
  });

  it.each(["", "constructor", "The moon is full.", "Storey heights differ, and so do rows", "x: y"])(
    "is left as it came if it is not known: %s",
    (english) => expect(translate(english)).toBe(english),
  );

  it.each(["a: ", "severe, ", "the ", '" and ', " is "])("comes to an end on a long run of %j", (clause) => {
    const text = `${clause.repeat(5_000)}?`;
    expect(translate(text)).toBe(text);
  });
});

/** Only the command line, the log or the API's description shows the sentences of these. Exports have their own. */
const NEVER_ON_A_PAGE =
  /^lib\/(cli|exports|installation|simulation|server\/(admin|backup|generated|host|settings|http\/openapi|database\/(database|embedded|migrate)|jobs\/task-process)|formats\/write-table)\b/;
const INTERNAL_CALLS = /^(Error|RangeError|TypeError|describe|warn|info|error)$/;
/** Their texts are shown, or put into a sentence, though they end in no full stop. */
const PHRASE_CALLS =
  /^(InputError|Refusal|progress|within|stepOf|found|pastLimit|checkItemLength|requireWithin|requirePositive|refine|regex)$/;

interface SourceText {
  file: string;
  /** With `{0}`, `{1}`… for its values. */
  text: string;
  isShown: boolean;
}

// biome-ignore lint/suspicious/noExplicitAny: the scan walks every kind of syntax node alike
type SyntaxNode = any;

/** The text of a string, a template or a sum of them, with `{}` for each value. */
function textOf(node: SyntaxNode): string | undefined {
  if (node.type === "Literal" && typeof node.value === "string") return node.value;
  if (node.type === "TemplateLiteral") return node.quasis.map((part: SyntaxNode) => part.value.cooked).join("{}");
  if (node.operator !== "+" || !node.left) return undefined;
  return (textOf(node.left) ?? "{}") + (textOf(node.right) ?? "{}");
}

/** Every string of a file. One counts as shown if it reads as a sentence, or stands where a phrase for a page does. */
function textsIn(file: string): SourceText[] {
  const texts: SourceText[] = [];
  function visit(node: SyntaxNode, holder: string, isAudited: boolean): void {
    if (typeof node !== "object" || node === null) return;
    let values = 0;
    const text = textOf(node)?.replaceAll("{}", () => `{${values++}}`);
    if (text !== undefined && holder !== "+") {
      const isSentence = /[a-z]{2} .*\.( |\{|$)/.test(text) && !INTERNAL_CALLS.test(holder) && holder !== "summary";
      const isPhrase = /[a-z]{2}/.test(text) && (PHRASE_CALLS.test(holder) || (holder === "summary" && isAudited));
      texts.push({ file, text, isShown: (isSentence || isPhrase) && !NEVER_ON_A_PAGE.test(file) });
    }
    const name = node.callee?.name ?? node.callee?.property?.name ?? node.key?.name ?? node.operator ?? "";
    const isChange = /^(POST|PUT|PATCH|DELETE)$/.test(node.id?.name);
    // An InputError's second argument names an option.
    const children = name === "InputError" ? node.arguments.slice(0, 1) : Object.values(node).flat();
    for (const child of children) visit(child, name, isAudited || isChange);
  }
  visit(parseAst(readFileSync(file, "utf8"), { lang: "ts" }), "", false);
  return texts;
}

/** What a template and its entry share: neither a prefix that names the place, nor how neighbouring values are cut. */
function shapeOf(template: string): string {
  return template
    .trim()
    .replace(/^(At )?\{0\}: /, "")
    .replace(/\{\d+\}( ?\{\d+\})*/g, "{}");
}

describe("messages/tr/sentences.json", () => {
  const texts = ["lib", "app/api"]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path}`))
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => file.endsWith(".ts") && !file.includes("/generated/"))
    .flatMap(textsIn);

  it("numbers the English values in order, and has each once in the Turkish", () => {
    const numbers = (text: string) => [...text.matchAll(/\{[=#]?(\d+)\}/g)].map((match) => Number(match[1]));
    const faulty = entries.filter(([english, turkish]) => {
      const inOrder = String([...numbers(english).keys()]);
      return String(numbers(english)) !== inOrder || String(numbers(turkish).sort()) !== inOrder;
    });
    expect(faulty).toEqual([]);
  });

  it("gives each template its own translation, and not that of another which also fits", () => {
    const filled = (text: string) => text.replace(/\{[=#]?(\d)\}/g, "7$1");
    expect(entries.filter(([english, turkish]) => translate(filled(english)) !== filled(turkish))).toEqual([]);
  });

  it("holds no English that the source has lost", () => {
    const source = texts.map(({ text }) => text).join("\n");
    const lost = Object.keys(catalogue).filter((english) =>
      english.split(/\{\d+\}/).some((piece) => !source.includes(piece.trim())),
    );
    expect(lost, "Reword these keys of messages/tr/sentences.json as the source now has them, or remove them").toEqual(
      [],
    );
  });

  it("has every sentence that a page can be sent", () => {
    const known = new Set(Object.keys(catalogue).map(shapeOf));
    const shown = texts.filter(({ isShown }) => isShown);
    expect(shown.length).toBeGreaterThan(300);
    const missing = shown.filter(({ text }) => !known.has(shapeOf(text))).map(({ file, text }) => `${file}: ${text}`);
    expect(
      missing,
      "Add each as a key of messages/tr/sentences.json, with its Turkish. translate-sentence.ts explains {0}, {#0} and {=0}",
    ).toEqual([]);
  });
});
