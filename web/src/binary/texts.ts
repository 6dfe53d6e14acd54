// The JSON and the orders' ids in binary frames, most of which come as edits of templates.
import { Field, malformed, type Reader } from "./reader";

const MAX_TEMPLATE_BYTES = 2048;
const EMPTY_TEMPLATE = 255;

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

export const stringOf = (bytes: Uint8Array): string => utf8.decode(bytes);

export function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return malformed("a text is not JSON");
  }
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Checks what entities, changes, claims and lines of chat have in common. The rest is believed, as in a JSON message. */
export function identified<T extends { Id: string }>(value: unknown): T {
  return isObject(value) && typeof value.Id === "string" ? (value as T) : malformed("a record has no id");
}

export class Templates {
  private readonly kept = new Map<number, Uint8Array>([[EMPTY_TEMPLATE, new Uint8Array()]]);
  private last = EMPTY_TEMPLATE;
  private edited = new Uint8Array(MAX_TEMPLATE_BYTES);
  private length = 0;
  private order: string | undefined;

  beginSection(): void {
    this.last = EMPTY_TEMPLATE;
    this.order = undefined;
  }

  /** The id of what a walker follows. */
  readOrder(reader: Reader): string | undefined {
    if (reader.flag()) this.order = reader.flag() ? this.readEdited(reader) : undefined;
    return this.order;
  }

  keep(reader: Reader): void {
    const number = reader.bits(8);
    const text = reader.text();
    if (number === EMPTY_TEMPLATE || text.length > MAX_TEMPLATE_BYTES) malformed("a template is out of range");
    this.kept.set(number, text.slice());
  }

  readEdited(reader: Reader): string {
    if (!reader.flag()) this.last = reader.bits(8);
    const template = this.kept.get(this.last) ?? malformed("a template was not given");
    let at = 0;
    this.length = 0;
    while (reader.flag()) {
      const keep = reader.number(Field.keep);
      const text = reader.text();
      this.add(template.subarray(at, at + keep));
      this.add(text);
      at += keep + (reader.flag() ? text.length : reader.number(Field.length));
      if (at > template.length) malformed("an edit is past the end of its template");
    }
    this.add(template.subarray(at));
    return stringOf(this.edited.subarray(0, this.length));
  }

  private add(bytes: Uint8Array): void {
    if (this.length + bytes.length > this.edited.length) {
      const larger = new Uint8Array(2 * (this.length + bytes.length));
      larger.set(this.edited);
      this.edited = larger;
    }
    this.edited.set(bytes, this.length);
    this.length += bytes.length;
  }
}
