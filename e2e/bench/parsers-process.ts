// Fuzzes one parser: parsers-process.ts NAME SEED COUNT. It has a process to itself, so that its
// memory is its own, and so that it can be stopped if it hangs.
import { damaged, PARSERS, readOrRefuse } from '../support/fuzzing.ts';

export interface Fuzzed {
  read: number;
  /** In milliseconds of processor time beyond the allowance, with the start of the text that took them. */
  slowest: { time: number; text: string };
  /** In MB. */
  peakMemory: number;
}

/** For each record or name that is read, since a stretched text may really hold 10,000. */
const ALLOWANCE_MS = 0.2;

const [name, seed, count] = process.argv.slice(2);
const parser = PARSERS[name];
const fuzzed: Fuzzed = { read: 0, slowest: { time: 0, text: '' }, peakMemory: 0 };
// What loads on demand is not the first text's doing.
for (const sample of parser.samples) await parser.read(sample);
for (const text of damaged(parser, 10_000, Number(seed), Number(count))) {
  const before = process.cpuUsage();
  const things = await readOrRefuse(parser, text);
  if (things > 0) fuzzed.read++;
  const { user, system } = process.cpuUsage(before);
  const time = (user + system) / 1000 - things * ALLOWANCE_MS;
  if (time > fuzzed.slowest.time)
    fuzzed.slowest = { time, text: text.replace(/(.{1,200}?)\1{99,}/gs, '«$1»…').slice(0, 2000) };
}
console.log(JSON.stringify({ ...fuzzed, peakMemory: process.resourceUsage().maxRSS / 1024 }));
