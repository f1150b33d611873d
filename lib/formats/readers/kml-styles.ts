import type { Attribute } from "../bytes/xml";

/**
 * Says how each style looks, such as "red-pushpin" or "#ff0000". Google Earth gives one look many style ids, and the
 * look is what a team meant.
 */
export class KmlStyles {
  private readonly looks = new Map<string, string>();
  private readonly aliases = new Map<string, string>();
  private readonly ids: string[] = [];
  private look: Record<string, string> = {};
  private pair: Record<string, string> = {};

  open(attribute: Attribute): void {
    // Google Earth on the web wraps a style in a CascadingStyle, which has the id.
    this.ids.push(attribute("id") || attribute(":id"));
    this.look = {};
  }

  get isOpen(): boolean {
    return this.ids.length > 0;
  }

  /** Returns the look when a style closes. */
  close(name: string, text: string, parent: string): string | undefined {
    // KML orders a colour as alpha, blue, green, red.
    if (name === "color") this.look[parent] = text.toLowerCase().replace(/^#?..(..)(..)(..)$/, "#$3$2$1");
    else if (name === "href") this.look.icon = text.slice(text.lastIndexOf("/") + 1).replace(/\.\w+$/, "");
    else if (parent === "Pair") this.pair[name] = text;
    else if (name === "Pair" && this.pair.key === "normal")
      this.aliases.set(this.ids.at(-1) ?? "", this.pair.styleUrl?.replace(/^#/, ""));
    if (name !== "Style" && name !== "StyleMap" && name !== "CascadingStyle") return undefined;

    const { icon, IconStyle, PolyStyle, LineStyle } = this.look;
    const look = [icon, IconStyle ?? PolyStyle ?? LineStyle].filter(Boolean).join(" ");
    const id = this.ids.pop();
    if (id) this.looks.set(id, look);
    return look;
  }

  lookOf(id: string): string {
    return this.looks.get(this.aliases.get(id) ?? id) ?? "";
  }
}
