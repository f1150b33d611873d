export const LOCALES = ["en", "tr"] as const;
export type Locale = (typeof LOCALES)[number];

export const LOCALE_COOKIE = "language";
export const LOCALE_NAMES: Record<Locale, string> = { en: "English", tr: "Türkçe" };

/** The reader's own choice, or else the first of their browser's languages that exists here. */
export function chooseLocale(cookie: string | undefined, acceptLanguage: string | null): Locale {
  const wishes = [cookie, ...(acceptLanguage ?? "").split(",").map((wish) => wish.trim().slice(0, 2).toLowerCase())];
  return wishes.find((wish): wish is Locale => LOCALES.includes(wish as Locale)) ?? "en";
}
