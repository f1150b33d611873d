import { isAscii } from "node:buffer";
import type { ByteReader } from "../bytes/byte-reader";
import { decoderFor } from "../bytes/text";
import type { Field } from "../rows/field";
import type { Rows } from "../rows/rows";

interface Column {
  field: Field;
  type: string;
  from: number;
  to: number;
}

const HEADER_BYTES = 32;
const END_OF_COLUMNS = 0x0d;
const [SPACE, DELETED] = Buffer.from(" *");

function cellText(type: string, text: string): string {
  if (type === "D") return text.replace(/^0*$/, "").replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3");
  if (type !== "N" && type !== "F") return text;
  // Stars stand for no value, and decimals are padded with zeros.
  if (text.startsWith("*")) return "";
  if (text.includes("e") || text.includes("E")) return String(Number(text));
  if (!text.includes(".")) return text;
  let end = text.length;
  while (text[end - 1] === "0") end--;
  return text.slice(0, text[end - 1] === "." ? end - 1 : end) || "0";
}

/** The attribute table of a shapefile (dBASE III). */
export class Dbf {
  recordCount = 0;
  private recordBytes = 0;
  private readonly columns: Column[] = [];
  private decode: ((bytes: Buffer) => string) | undefined;

  constructor(
    private readonly reader: ByteReader,
    private readonly rows: Rows,
    private readonly codePage: string | undefined,
  ) {}

  async readHeader(): Promise<void> {
    const { reader } = this;
    await reader.load(HEADER_BYTES);
    const header = reader.take(HEADER_BYTES);
    this.recordCount = header.readUInt32LE(4);
    this.recordBytes = header.readUInt16LE(10);
    const length = header.readUInt16LE(8) - HEADER_BYTES;
    await reader.load(length);
    const list = reader.take(length);

    let from = 1;
    for (let at = 0; at + HEADER_BYTES <= length && list[at] !== END_OF_COLUMNS; at += HEADER_BYTES) {
      const padded = list.subarray(at, at + 11);
      const name = padded.subarray(0, padded.includes(0) ? padded.indexOf(0) : undefined);
      if (!isAscii(name)) await this.chooseEncoding(name);
      const field = this.rows.field((this.decode?.(name) ?? name.toString()).trim());
      this.columns.push({ field, type: String.fromCharCode(list[at + 11]), from, to: from + list[at + 16] });
      from += list[at + 16];
    }
    if (from > this.recordBytes) throw reader.damaged();
  }

  private async chooseEncoding(sample: Buffer): Promise<void> {
    if (this.decode) return;
    const words = Buffer.concat([sample, this.reader.rest])
      .toString("latin1")
      .replace(/[\0 ]+/g, " ");
    const decoder = await decoderFor(Buffer.from(words, "latin1"), this.codePage);
    this.decode = (bytes) => decoder.write(bytes) + (decoder.end() ?? "");
  }

  /** Sets the fields of the row being read. False if the record is marked as deleted. */
  async readRecord(): Promise<boolean> {
    const { reader, rows } = this;
    if (!reader.has(this.recordBytes)) await reader.load(this.recordBytes);
    const record = reader.take(this.recordBytes);
    if (!this.decode && !isAscii(record)) await this.chooseEncoding(record);
    for (const { field, type, from, to } of this.columns) {
      let end = to;
      while (end > from && record[end - 1] <= SPACE) end--;
      let bits = 0;
      for (let at = from; at < end; at++) bits |= record[at];
      const text =
        bits > 127 && this.decode ? this.decode(record.subarray(from, end)) : record.toString("latin1", from, end);
      field.set(rows.count, cellText(type, text.trim()));
    }
    return record[0] !== DELETED;
  }
}
