import { msg } from '@lit/localize';
import type { Archivelet } from '../state/archivelet.ts';
import { describeFileFailure } from '../wording/failures.ts';

declare global {
  interface Window {
    launchQueue?: {
      setConsumer(consume: (launch: { files: readonly FileSystemFileHandle[] }) => void): void;
    };
  }
}

async function take(
  archivelet: Archivelet,
  handles: readonly FileSystemFileHandle[],
): Promise<void> {
  const { store, intake, notices } = archivelet;
  if (!store.identity) {
    const text = msg('Once your archivelet is set up, what you opened becomes a draft.');
    notices.add({ tone: 'good', text });
    await store.until(() => store.identity !== undefined);
  }
  const files: File[] = [];
  for (const handle of handles) {
    try {
      files.push(await handle.getFile());
    } catch (error) {
      notices.add({ tone: 'bad', text: describeFileFailure(handle.name, error) });
    }
  }
  if (files.length > 0) intake.add(files);
}

/** Takes the files that the author opens with the installed app, as from a file manager. */
export function takeLaunchedFiles(archivelet: Archivelet): void {
  window.launchQueue?.setConsumer(({ files }) => {
    if (files.length > 0) void take(archivelet, files);
  });
}
