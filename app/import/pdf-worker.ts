import { expose } from 'comlink';
import { describePdf } from '../../core/pdf/describe.ts';
import type { Metadata } from '../../core/record.ts';

async function describe(file: Blob): Promise<Partial<Metadata>> {
  return describePdf(new Uint8Array(await file.arrayBuffer()));
}

export type PdfWorker = typeof describe;

expose(describe);
