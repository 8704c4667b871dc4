import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { UserError } from '../../../core/user-error.ts';
import { writeWhole } from '../../system/durable-files.ts';
import type { Role } from '../folder-locks.ts';
import { PART_NAMES } from '../../settings/settings.ts';

const FORMAT = 'kepler-data-parts';
const VERSION = 1;

const HeadSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.looseObject({ format: v.literal(FORMAT), version: v.number() }),
);
const MarkerSchema = v.object({
  parts: v.array(v.picklist(PART_NAMES)),
  /** The role now runs from another folder. Its parts are needed here only to run it here again. */
  moved: v.optional(v.boolean()),
});

/** The parts that one role should find. Each role has its own file, so the two may share a folder. */
export type Marker = v.InferOutput<typeof MarkerSchema>;

function markerPath(folder: string, role: Role): string {
  return join(folder, `${role}-parts.json`);
}

export function readMarker(folder: string, role: Role): Marker | undefined {
  const path = markerPath(folder, role);
  if (!existsSync(path)) return undefined;
  const head = v.safeParse(HeadSchema, readFileSync(path, 'utf8'));
  if (head.success && head.output.version > VERSION) {
    throw new UserError(`${path} was written by a newer Kepler. Upgrade to open it.`);
  }
  const marker = v.safeParse(MarkerSchema, head.output);
  if (head.success && marker.success) return marker.output;
  throw new UserError(
    `${path} is damaged. It only lists the folder's parts: see that they are all there, then delete it.`,
  );
}

/** Writes only a change, so that an ordinary start needs no room for it. */
export function writeMarker(folder: string, role: Role, marker: Marker): void {
  const path = markerPath(folder, role);
  const text = `${JSON.stringify({ format: FORMAT, version: VERSION, ...marker })}\n`;
  if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeWhole(path, text);
}
