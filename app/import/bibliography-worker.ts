import { expose } from 'comlink';
import type { BibliographyFormat } from '../../core/bibliography/detect.ts';
import { readBibliography, type Reading } from '../../core/bibliography/read.ts';

async function read(
  format: BibliographyFormat,
  file: Blob,
  show: (share: number) => void,
): Promise<Reading> {
  let shown = 0;
  return readBibliography(format, await file.text(), (share) => {
    if (share >= shown + 0.01) show((shown = share));
  });
}

export type BibliographyWorker = typeof read;

expose(read);
