// The decoder of binary frames, on the vectors that the server's is tested on. These need no browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { Decoder } from "../src/binary/decoder";
import { Field, Reader } from "../src/binary/reader";
import { seeded } from "./seeded";

interface Vector {
  About: string;
  ChunkSizeMeters: number;
  ViewRadiusChunks: number;
  Frames: { About: string; Hex: string; Messages?: unknown[]; Malformed?: boolean }[];
}

const VECTORS: Vector[] = JSON.parse(readFileSync("../docs/examples/binary-vectors.json", "utf8"));
const FUZZ_ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 5000);
const FUZZ_SEED = Number(process.env.FUZZ_SEED ?? 1);

const bytesOf = (hex: string) => Uint8Array.from(Buffer.from(hex, "hex"));

const isOwnError = (thrown: unknown) =>
  thrown instanceof Error && thrown.constructor === Error && thrown.message.startsWith("Malformed frame: ");

for (const vector of VECTORS) {
  it(`${vector.About}: ${vector.Frames[0]?.About}`, () => {
    const decoder = new Decoder(vector);
    for (const { About, Hex, Messages, Malformed } of vector.Frames) {
      if (Malformed) assert.throws(() => decoder.decode(bytesOf(Hex)), isOwnError, About);
      else assert.deepEqual(JSON.parse(JSON.stringify(decoder.decode(bytesOf(Hex)))), Messages, About);
    }
  });
}

it("numbers are whole up to 2^48, and a field's order follows them there", () => {
  const bits = `${"0".repeat(47)}1${"1".repeat(47)} 1${"0".repeat(23)}1`.replace(" ", "");
  const reader = new Reader(Uint8Array.from(bits.match(/.{8}/g) ?? [], (byte) => Number.parseInt(byte, 2)));
  assert.deepEqual([reader.number(Field.step), reader.signed(Field.step)], [2 ** 48 - 2, -1]);
  const [vector] = VECTORS;
  assert.ok(vector);
  assert.deepEqual(new Decoder(vector).decode(bytesOf("818080808020")), [
    { type: "world_update", Ticks: 2 ** 40 + 1, Entities: [], Removed: [] },
  ]);
});

it("a mutated frame is decoded, or refused with the decoder's own error", (test) => {
  const random = seeded(FUZZ_SEED);
  const below = (limit: number) => Math.floor(random() * limit);
  const cases = VECTORS.flatMap((vector) => {
    const frames = vector.Frames.map(({ Hex }) => bytesOf(Hex));
    return frames.map((frame, i) => ({ vector, before: frames.slice(0, i), frame, after: frames.slice(i + 1) }));
  });
  const anyCase = () => cases[below(cases.length)] ?? assert.fail();
  const mutations: ((bytes: number[], at: number) => unknown)[] = [
    (bytes, at) => bytes.splice(at, 1, (bytes[at] ?? 0) ^ (1 << below(8))),
    (bytes, at) => bytes.splice(at, 1, below(256)),
    (bytes, at) => bytes.splice(at, 0, below(256)),
    (bytes, at) => bytes.splice(at, 1 + below(4)),
    (bytes, at) => bytes.splice(at),
    (bytes, at) => bytes.fill(255 * below(2), at, at + 1 + below(6)),
    (bytes, at) => bytes.splice(at, 0, ...anyCase().frame.subarray(below(8))),
  ];
  let refused = 0;
  for (let round = 0; round < FUZZ_ROUNDS; round++) {
    const { vector, before, frame, after } = anyCase();
    const decoder = new Decoder(vector);
    for (const good of before) decoder.decode(good);
    const bytes = [...frame];
    for (let left = 1 + below(3); left > 0; left--) mutations[below(mutations.length)]?.(bytes, below(bytes.length));
    try {
      for (const next of [Uint8Array.from(bytes), ...after]) decoder.decode(next);
    } catch (thrown) {
      if (!isOwnError(thrown)) assert.fail(`${Buffer.from(bytes).toString("hex")} after ${before.length} frames: ${thrown}`);
      refused++;
    }
  }
  test.diagnostic(`${refused} of ${FUZZ_ROUNDS} were refused`);
  assert.ok(refused > 0 && refused < FUZZ_ROUNDS);
});
