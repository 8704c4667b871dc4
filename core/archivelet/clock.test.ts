import { expect, test } from 'vitest';
import { MemoryArchivelet } from '../../e2e/support/memory-archivelet.ts';
import { DAY } from '../time.ts';
import { stamp } from './clock.ts';

test('a relay’s clock that was wrong leaves no datestamp ahead, and hides no change', async () => {
  const device = await MemoryArchivelet.create();
  const { store, home, away } = device;
  const id = await device.publish({ title: 'Tides', communities: [home, away] });
  /** The `responseDate`, the record's datestamp, and whether Arc is to harvest again. */
  const askAt = async (time: number) => {
    const { state } = store.endpoint(home);
    const responseDate = await stamp(store, home, time);
    const { datestamp } = store.publicationsIn(home).get(id)!;
    return [responseDate, datestamp, store.endpoint(home).state !== state];
  };
  const now = 1_800_000_000;
  const [ahead, behind] = [now + 365 * DAY, now - 365 * DAY];
  expect(await askAt(ahead)).toEqual([ahead, ahead, false]);
  expect(await askAt(now)).toEqual([now, now, true]);
  expect(await askAt(now - 600)).toEqual([now, now, false]);
  expect(await askAt(behind)).toEqual([behind, behind, true]);
  expect(await askAt(now + 20)).toEqual([now + 20, now + 20, true]);
  expect(await askAt(now + 40)).toEqual([now + 40, now + 20, false]);
  expect(store.endpoint(away).clock).toBe(0);
});
