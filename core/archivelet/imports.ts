// What the library remembers of how a record came in, so that a later import can complete it.
import * as v from 'valibot';

const Text = v.string();

/** What tells one work from another. Its texts are skeletons: see `core/intake/likeness.ts`. */
const SignatureSchema = v.object({
  title: Text,
  /** Of an entry with no title, a digest of all else that tells it apart. */
  untitled: Text,
  year: Text,
  author: Text,
  doi: Text,
  arxivId: Text,
  type: Text,
  stage: v.picklist(['', 'preprint', 'published']),
  venue: Text,
  volume: Text,
  issue: Text,
  page: Text,
  /** Its identity in the repository whose export it came from. */
  origin: v.optional(Text),
  /** The files that the entry names, without their folders, which may hold the user's name. */
  names: v.array(Text),
});

/** What a file is called and what it says about itself, in the same form. */
const CluesSchema = v.object({
  /** As it was added, before any number told it from a namesake. */
  name: Text,
  names: v.array(Text),
  titles: v.array(Text),
  author: Text,
  doi: Text,
  arxivId: Text,
});

/** It is stored beside the record and its drafts, is in every backup, and is never served. */
export const ImportedSchema = v.object({
  /** The record's. */
  id: Text,
  /** One for each different entry that was imported. A record made from a file alone has none. */
  entries: v.array(SignatureSchema),
  /** The latest restriction that an import put on its files, for those that are still to come. */
  embargo: Text,
  /**
   * A digest of each value that was filled in for the author, by its path. A field that now holds
   * anything else was typed. Absent where the whole description is the author's.
   */
  filled: v.optional(v.record(Text, Text)),
  /** The files that matching put here, by SHA-256. It never moves any other. */
  files: v.record(Text, CluesSchema),
  /** The hashes of the files that came inside an export's entries. */
  received: v.optional(v.array(Text)),
});

export type Signature = v.InferOutput<typeof SignatureSchema>;
export type Clues = v.InferOutput<typeof CluesSchema>;
export type Imported = v.InferOutput<typeof ImportedSchema>;

/** As if no import had brought these files. */
export function withoutFiles(imported: Imported, gone: { sha256: string }[]): Imported {
  const stays = (hash: string): boolean => !gone.some(({ sha256 }) => sha256 === hash);
  const { files, received } = imported;
  return {
    ...imported,
    files: Object.fromEntries(Object.entries(files).filter(([hash]) => stays(hash))),
    ...(received && { received: received.filter(stays) }),
  };
}
