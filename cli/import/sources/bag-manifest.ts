// The manifests of a BagIt bag, RFC 8493.
import { createHash } from 'node:crypto';
import type { Export } from '../../../core/migration/export.ts';
import { UserError } from '../../../core/user-error.ts';
import type { Checksum } from '../receive.ts';
import { bytesIn } from './tree.ts';

const ALGORITHMS = ['md5', 'sha1', 'sha256', 'sha512'] as const;
const MOST_BYTES = 200 * 1024 ** 2;
const EXPORT_VERSION = 1;

/** By path within the bag. */
export type Manifest = Map<string, Checksum[]>;

export async function textIn(source: Export, path: string): Promise<string> {
  const size = source.files.get(path);
  if (size === undefined) return '';
  if (size > MOST_BYTES) throw new UserError(`${path} is too large for what it is.`);
  const bytes = await bytesIn(source, path).catch(() => undefined);
  if (!bytes) throw new UserError(`${path} is damaged. Copy the export again.`);
  return new TextDecoder().decode(bytes);
}

async function manifestOf(source: Export, top: string, kind: string): Promise<Manifest> {
  const manifest: Manifest = new Map();
  for (const algorithm of ALGORITHMS) {
    const name = `${top}${kind}-${algorithm}.txt`;
    for (const line of (await textIn(source, name)).split(/\r\n?|\n/).filter(Boolean)) {
      const [, hex = '', written] = /^([\da-f]+)[ \t]+\*?(?:\.\/)?(.+)$/is.exec(line) ?? [];
      if (!written) throw new UserError(`${name} has a line that is no checksum and path.`);
      const path = written.replace(/%(25|0a|0d)/gi, decodeURIComponent).normalize();
      manifest.set(path, [...(manifest.get(path) ?? []), { algorithm, hex: hex.toLowerCase() }]);
    }
  }
  return manifest;
}

async function matches(
  source: Export,
  path: string,
  { algorithm, hex }: Checksum,
): Promise<boolean> {
  if (!source.files.has(path)) return false;
  const hash = createHash(algorithm);
  try {
    for await (const chunk of source.open(path)) hash.update(chunk);
  } catch {
    return false;
  }
  return hash.digest('hex') === hex;
}

/** `top` is the bag's folder, with its slash. `altered` are the files beside the payload that differ. */
export async function readManifests(
  source: Export,
  top: string,
): Promise<{ manifest: Manifest; altered: string[]; intact: string[] }> {
  if (!source.files.has(`${top}bagit.txt`))
    throw new UserError('The export has no bagit.txt, so it is unfinished or not copied whole.');
  const version = /^Kepler-Export-Version: *(\d+)/m.exec(
    await textIn(source, `${top}bag-info.txt`),
  );
  if (Number(version?.[1]) > EXPORT_VERSION)
    throw new UserError('A newer Kepler wrote this export. Upgrade to import it.');
  const manifest = await manifestOf(source, top, 'manifest');
  if (!ALGORITHMS.some((algorithm) => source.files.has(`${top}manifest-${algorithm}.txt`)))
    throw new UserError('The bag has no manifest, so its files cannot be checked.');
  const altered = new Set<string>();
  const tags = await manifestOf(source, top, 'tagmanifest');
  for (const [path, checksums] of tags)
    for (const checksum of checksums)
      if (!(await matches(source, top + path, checksum))) altered.add(path);
  const intact = [...tags.keys()].filter((path) => !altered.has(path));
  return { manifest, altered: [...altered], intact };
}
