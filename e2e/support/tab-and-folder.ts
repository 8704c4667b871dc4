import { expect, onTestFinished } from 'vitest';
import { endpointOver } from '../../core/archivelet/endpoint.ts';
import { Links } from '../../core/archivelet/links.ts';
import { createArchivelet, join } from '../../core/archivelet/memberships.ts';
import { MemoryStorage } from '../../core/archivelet/memory-storage.ts';
import { writeRecoveryKey } from '../../core/archivelet/recovery-key.ts';
import { safetyOf } from '../../core/archivelet/safety.ts';
import { Store } from '../../core/archivelet/store.ts';
import type { Community } from './community.ts';
import { Folder } from './folder.ts';
import { MemoryArchivelet } from './memory-archivelet.ts';

export function textFile(name: string, text: string) {
  return { name, mimeType: 'text/plain', buffer: Buffer.from(text) };
}

/** The engine as a tab runs it, and a folder with its recovery key. */
export async function tabAndFolder(home: Community, ...others: Community[]) {
  const store = await Store.open(new MemoryStorage(), home.url);
  await createArchivelet(store, { name: 'Ada Lovelace', email: 'ada@example.org' });
  for (const { url } of others) await join(store, url);
  const connect = () => {
    const links = new Links(store, endpointOver(store));
    onTestFinished(() => links.close());
    return links;
  };
  /** Comes online, does something, and closes once that is safe. */
  const visit = async <T>(work: () => Promise<T>) => {
    const links = connect();
    for (const { id } of store.memberships)
      await expect.poll(() => links.statuses.get(id)?.state).toBe('online');
    const result = await work();
    await expect.poll(() => safetyOf(store).safe).toBe(true);
    links.close();
    return result;
  };
  const folder = new Folder([], { 'key.json': writeRecoveryKey(store) }, []);
  folder.flags = ['--key', folder.path('key.json')];
  return { tab: new MemoryArchivelet(store), connect, visit, folder };
}
