// The items that a binary frame is made of: bits, numbers whose codes adapt, and texts. docs/binary.md has the format.

/** The kinds of number. Each has an order of its own. */
export const Field = {
  step: 0,
  roughHeight: 1,
  miss: 2,
  age: 3,
  length: 4,
  gap: 5,
  ground: 6,
  height: 7,
  keep: 8,
  count: 9,
  slot: 10,
  roughPlace: 11,
  roughReach: 12,
  yaw: 13,
  id: 14,
  place: 15,
  reach: 16,
  stop: 17,
} as const;
export type Field = (typeof Field)[keyof typeof Field];

/** By field. */
const FIRST_ORDERS = Uint8Array.of(0, 0, 1, 2, 2, 3, 3, 5, 6, 7, 7, 7, 7, 9, 10, 15, 15, 0);
const NUMBER_BITS = 48;
const POWERS = Float64Array.from({ length: NUMBER_BITS + 1 }, (_, n) => 2 ** n);
const HEX_DIGITS = new TextEncoder().encode("0123456789abcdef");

export function malformed(what: string): never {
  throw new Error(`Malformed frame: ${what}.`);
}

/** How many binary digits a whole number has. */
export const digitsOf = (n: number): number => (n < 2 ** 32 ? 32 - Math.clz32(n) : 64 - Math.clz32(n / 2 ** 32));

export class Reader {
  /** In bits. */
  private at = 0;
  private readonly end: number;
  private readonly orders = FIRST_ORDERS.slice();

  constructor(private readonly frame: Uint8Array) {
    this.end = 8 * frame.length;
  }

  /** Goes to the start of the next section, and says whether there is one. */
  nextSection(): boolean {
    this.align();
    this.orders.set(FIRST_ORDERS);
    return this.at < this.end;
  }

  leb128(): number {
    for (let sum = 0, weight = 1; weight < Number.MAX_SAFE_INTEGER; weight *= 128) {
      const byte = this.bits(8);
      sum += (byte & 127) * weight;
      if (byte < 128) return sum;
    }
    return malformed("the time is too large");
  }

  flag(): boolean {
    this.need(1);
    const at = this.at++;
    return ((this.frame[at >>> 3] ?? 0) & (128 >> (at & 7))) !== 0;
  }

  bits(count: number): number {
    this.need(count);
    let value = 0;
    for (let left = count; left > 0; ) {
      const unread = 8 - (this.at & 7);
      const taken = Math.min(unread, left);
      value = value * (1 << taken) + (((this.frame[this.at >>> 3] ?? 0) >> (unread - taken)) & ((1 << taken) - 1));
      this.at += taken;
      left -= taken;
    }
    return value;
  }

  number(field: Field): number {
    const order = this.orders[field] ?? 0;
    let width = order;
    while (width < NUMBER_BITS && !this.flag()) width++;
    if (width >= NUMBER_BITS) malformed("a number is too large");
    const n = (POWERS[width] ?? 0) + this.bits(width) - (POWERS[order] ?? 0);
    this.orders[field] = (n === 0 ? order : order + digitsOf(n) + 1) >> 1;
    return n;
  }

  signed(field: Field): number {
    const n = this.number(field);
    return n % 2 === 0 ? n / 2 : -(n + 1) / 2;
  }

  /** They are the frame's own, and not a copy. */
  bytes(count: number): Uint8Array {
    this.align();
    this.need(8 * count);
    const first = this.at / 8;
    this.at += 8 * count;
    return this.frame.subarray(first, first + count);
  }

  text(): Uint8Array {
    const length = this.number(Field.length);
    if (length === 0) return new Uint8Array();
    if (!this.flag()) return this.bytes(length);
    this.need(4 * length);
    return new Uint8Array(length).map(() => HEX_DIGITS[this.bits(4)] ?? 0);
  }

  /** Given a list's last slot, at first -1, it returns the next one, or -1 at the list's end. */
  slotAfter(last: number): number {
    const gap = this.number(Field.gap);
    return gap === 0 ? -1 : last + gap;
  }

  private align(): void {
    this.at += -this.at & 7;
  }

  private need(bits: number): void {
    if (this.at + bits > this.end) malformed("it ends early");
  }
}
