import { createCipheriv, createHash } from 'node:crypto';
import { PDFDocument, StandardFonts } from '@cantoo/pdf-lib';
import { blankMetadata, type Metadata } from '../../core/metadata/metadata.ts';
import {
  type Content,
  firstVersion,
  newRecordId,
  RECORD_SCHEMA,
  tombstone,
} from '../../core/record.ts';
import type { FileEntry, Item } from '../../core/record.ts';
import { revise } from '../../core/revision.ts';

export interface TestFile {
  name: string;
  mimeType: string;
  buffer: Buffer;
  embargo?: string;
  heldBy?: 'community';
}

/** A real PDF with one line of text on each page. */
export async function pdfFile(name: string, pages = [name]): Promise<TestFile> {
  const pdf = await PDFDocument.create();
  const font = await pdf.embedFont(StandardFonts.TimesRoman);
  for (const text of pages) pdf.addPage().drawText(text, { x: 60, y: 740, size: 14, font });
  return { name, mimeType: 'application/pdf', buffer: Buffer.from(await pdf.save()) };
}

/** Bytes that look random, and are the same for the same name. */
export function dataFile(name: string, size = 1000): TestFile {
  const key = createHash('sha256').update(name).digest();
  const buffer = createCipheriv('aes-256-ctr', key, Buffer.alloc(16)).update(Buffer.alloc(size));
  return { name, mimeType: 'application/octet-stream', buffer };
}

export function sha256Of(bytes: Uint8Array) {
  return createHash('sha256').update(bytes).digest('hex');
}

export function entryOf({ name, mimeType, buffer, embargo, heldBy }: TestFile): FileEntry {
  const entry = { name, type: mimeType, size: buffer.length, sha256: sha256Of(buffer) };
  return { ...entry, ...(embargo && { embargo }), ...(heldBy && { heldBy }) };
}

/** The file, left with the community while it is closed. */
export function held(file: TestFile): TestFile {
  return { ...file, heldBy: 'community' };
}

export function paper(metadata: string | Partial<Metadata>, content: Partial<Content> = {}) {
  const given = typeof metadata === 'string' ? { title: metadata } : metadata;
  return {
    schema: RECORD_SCHEMA,
    id: newRecordId(),
    lineage: revise(undefined),
    withdrawn: false,
    content: { ...firstVersion({ ...blankMetadata(), ...given }), ...content },
  } satisfies Item;
}

export type Paper = ReturnType<typeof paper>;

export function edited(before: Paper, content: Partial<Content>, title?: string): Paper {
  const metadata = { ...before.content.metadata, ...(title && { title }) };
  return {
    ...before,
    lineage: revise(before.lineage),
    content: { ...before.content, metadata, ...content },
  };
}

export function withdrawn({ id, lineage, content }: Paper): Item {
  return tombstone(id, revise(lineage), content.metadata.type);
}
