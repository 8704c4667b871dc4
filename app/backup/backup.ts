// The app loads this folder on demand, through here.
import type { Store } from '../store/store.ts';
import type { OnProgress } from './manifest.ts';
import { pack, type Packed } from './pack.ts';
import { restore, type Restored } from './restore.ts';
import { snapshot } from './snapshot.ts';
import { unpack } from './unpack.ts';

export async function makeBackup(
  store: Store,
  community: string,
  onProgress: OnProgress,
): Promise<Packed> {
  return pack(await snapshot(store.database, community), onProgress);
}

export async function restoreBackup(
  store: Store,
  zip: Blob,
  onProgress: OnProgress,
): Promise<Restored> {
  return restore(store, await unpack(zip, onProgress));
}
