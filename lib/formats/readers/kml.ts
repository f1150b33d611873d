import { posix } from "node:path";
import type { ByteSource } from "../bytes/byte-source";
import { type Attribute, readXml, type XmlHandler } from "../bytes/xml";
import { InputError } from "../input-error";
import { PLACES, type Rows } from "../rows/rows";
import { readDescription } from "./kml-description";
import { type Folder, isFolder, nameFolders, namesOf } from "./kml-folders";
import { KmlGeometry } from "./kml-geometry";
import { KmlStyles } from "./kml-styles";

/** Free text with colons in it would otherwise make a new field of nearly every placemark. */
const MOST_FIELDS_FROM_TEXT = 500;
const MOST_SCHEMAS = 100;

/** For each KML file of an archive, the folders and links that lead to it. */
export type KmlLinks = Map<string, string[]>;

class KmlReader implements XmlHandler {
  readonly styles = new KmlStyles();
  /** Inner ones before the folder around them. A link counts as a folder. */
  readonly folders: Folder[] = [];
  readonly links: { href: string; folder: Folder | undefined }[] = [];
  private readonly geometry = new KmlGeometry();
  private folder: Folder | undefined;
  /** Google Earth Pro up to version 5 calls the placemarks of an imported table after their schema. */
  private readonly schemaTags: string[] = [];
  private number = 0;
  private inPlacemark = false;
  private isModel = false;
  private dataName = "";
  private description = "";

  constructor(private readonly rows: Rows) {}

  place(): string {
    return this.number === 0 ? "" : ` ${this.inPlacemark ? "in" : "after"} placemark ${this.number}`;
  }

  open(name: string, attribute: Attribute, parent: string): boolean {
    if (parent === "" && !/^(kml|Document|Folder|Placemark|NetworkLink|\w+Overlay|Style)$/.test(name)) {
      throw new InputError(
        name.toLowerCase() === "html"
          ? "It is a web page, not data. The download may have failed."
          : `It is XML with the root <${name}>, not KML.`,
      );
    }
    switch (this.schemaTags.includes(name) ? "Placemark" : name) {
      case "Schema":
        if (attribute("parent") === "Placemark" && this.schemaTags.length < MOST_SCHEMAS)
          this.schemaTags.push(attribute("name"));
        break;
      case "Data":
      case "SimpleData":
        this.dataName = attribute("name").trim() || "data";
        return name === "SimpleData";
      case "value":
      case "name":
      case "description":
      case "text":
      // These placemarks are changes to some other file.
      case "NetworkLinkControl":
        return true;
      case "Placemark":
        this.inPlacemark = true;
        this.number++;
        this.setIfAny(PLACES.id, attribute("id"));
        break;
      case "Document":
      case "Folder":
      case "NetworkLink":
        this.folder = { name: "", firstRow: this.rows.count, end: 0, parent: this.folder };
        break;
      case "Style":
      case "StyleMap":
      case "CascadingStyle":
        this.styles.open(attribute);
    }
    return false;
  }

  close(name: string, text: string, parent: string): void {
    if (this.styles.isOpen) {
      const look = this.styles.close(name, text.trim(), parent);
      if (look && this.inPlacemark) this.rows.set(PLACES.look, look);
    } else if (this.inPlacemark) this.closeInPlacemark(name, text, parent);
    else if (name === "href" && (parent === "Link" || parent === "Url"))
      this.links.push({ href: text.trim(), folder: this.folder });
    else if (this.folder && name === "name" && isFolder(parent)) this.folder.name = text.trim();
    else if (this.folder && isFolder(name)) {
      this.folder.end = this.rows.count;
      if (this.folder.end > this.folder.firstRow) this.folders.push(this.folder);
      this.folder = this.folder.parent;
    }
  }

  private closeInPlacemark(name: string, text: string, parent: string): void {
    const inSchemaTag = this.schemaTags.includes(parent);
    switch (this.schemaTags.includes(name) ? "Placemark" : name) {
      case "Data":
      case "ExtendedData":
      case "SchemaData":
        return;
      case "value":
      case "SimpleData":
        if (parent !== "SimpleArrayData") this.rows.set(this.dataName, text.trim());
        return;
      case "Placemark":
        this.endPlacemark();
        return;
      case "name":
        if (parent === "Placemark" || inSchemaTag) this.setIfAny(PLACES.name, text);
        return;
      case "description":
        this.description = text;
        return;
      case "styleUrl":
        this.setIfAny(PLACES.style, text.slice(text.indexOf("#") + 1));
        return;
      case "Model":
        this.isModel = true;
        return;
      case "address":
        this.setIfAny(name, text);
        return;
      case "when":
      case "begin":
        if (parent !== "Track") this.setIfAny(PLACES.time, text);
        return;
      default:
        // ExtendedData may also hold elements of the author's own namespace.
        if (parent === "ExtendedData" || inSchemaTag) this.setIfAny(name, text);
        this.geometry.close(name, text, parent);
    }
  }

  private setIfAny(name: string, text: string): void {
    if (text.trim()) this.rows.set(name, text.trim());
  }

  private endPlacemark(): void {
    const { rows } = this;
    if (this.description) {
      const { pairs, rest } = readDescription(this.description);
      let text = rest === rows.fields.get(PLACES.name)?.at(rows.count) ? "" : rest;
      for (const [name, value] of pairs) {
        const known = rows.fields.get(name);
        if (!known && rows.fields.size >= MOST_FIELDS_FROM_TEXT) text += ` ${name}: ${value}`;
        // The balloon is only a display of ExtendedData, where there is any.
        else if (!known?.at(rows.count)) rows.set(name, value);
      }
      this.setIfAny(PLACES.description, text);
    }
    const geometry = this.geometry.take();
    if (this.isModel && !geometry) rows.addFault(this.number, "It is a 3D model, not a point or a polygon.");
    else rows.addGeometry(this.number, geometry);
    this.isModel = false;
    this.inPlacemark = false;
    this.description = "";
  }
}

function targetOf(from: string, href: string): string {
  const path = href
    .replaceAll("\\", "/")
    .replace(/(%[\da-f]{2})+/gi, (codes) => Buffer.from(codes.replaceAll("%", ""), "hex").toString());
  return posix.join(posix.dirname(from), path).normalize();
}

/** Links are never opened. One to a file of the same archive only lends that file its name, as a folder would. */
export async function readKml(source: ByteSource, rows: Rows, links: KmlLinks): Promise<void> {
  const { firstRow } = rows.startPart("KML", "placemark");
  const reader = new KmlReader(rows);
  await readXml(source, reader);

  const above = links.get(source.name) ?? [];
  nameFolders(rows, [...reader.folders, { name: "", firstRow, end: rows.count, parent: undefined }], above);
  for (const { href, folder } of reader.links) {
    const target = targetOf(source.name, href);
    if (links.has(target)) links.set(target, [...above, ...namesOf(folder)].slice(-10));
    else if (href) rows.links.push(href);
  }
  const styles = rows.fields.get(PLACES.style);
  for (let row = firstRow; styles && row < rows.count; row++) {
    const look = reader.styles.lookOf(styles.at(row));
    if (look) rows.fill(PLACES.look, look, row, row + 1);
  }
}
