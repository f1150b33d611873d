import { expect, it } from "vitest";
import { parseAddress, spellAddress } from "@/components/dashboard/view";
import { chooseLocale } from "@/components/language/locales";

it("reads back the view that it wrote into the address", () => {
  const view = {
    ...parseAddress(""),
    tab: "areas",
    layer: "rate",
    grades: [3, 5],
    marks: ["field"],
    areaLevel: 1,
    areaId: "Hatay/Kırıkhan & çevresi",
    shape: [
      [36, 37],
      [36.5, 37],
      [36, 37.5],
    ],
    camera: { centre: [36.92, 37.58], zoom: 12.5 },
  };
  expect(parseAddress(spellAddress(view))).toEqual(view);
  expect(spellAddress(parseAddress(""))).toBe("");
});

it("falls back to the first view for a mangled address", () => {
  expect(parseAddress("?layer=x&level=-2&at=1,999,3&shape=a,b")).toEqual(parseAddress(""));
});

it("takes the reader's own choice of language before the browser's", () => {
  expect([
    chooseLocale(undefined, "de-DE,tr;q=0.8,en;q=0.5"),
    chooseLocale("en", "tr-TR"),
    chooseLocale("xx", null),
  ]).toEqual(["tr", "en", "en"]);
});
