import { allFiles, type Item, publicFiles } from '../record.ts';
import { withVersions } from './embargo.ts';
import { withHolders } from './holding.ts';
import { authoredContent, hashesOf } from './library.ts';
import { secretFrom } from './seal.ts';
import { keyIn, type Membership } from './tables.ts';
import type { Writer } from './writer.ts';

/** The one that the archivelet began in. Release 0.1.0, which sealed nothing, knew no other. */
export function isFirstCommunity(writer: Writer, { identity }: Membership): boolean {
  return writer.settings.secrets.includes(secretFrom(identity.privateKey));
}

/**
 * Whether a record there that this device does not know can be the author's, though it has no seal
 * that holds. After a move, the secret that sealed it may have been dropped.
 */
export function mayLackSeals(writer: Writer, { sealed, behind }: Membership): boolean {
  return !sealed || (behind !== undefined && Boolean(writer.settings.retired?.length));
}

/**
 * A revision with no seal may name any file. Its community may have only those that the record
 * had already, and those that another record offers its readers now. These are the rest.
 */
export function withheldFrom(writer: Writer, community: string, item: Item): string[] {
  const ours = writer.get('records', item.id);
  const had = (sha256: string): boolean =>
    Boolean(ours?.communities.includes(community) && ours.hashes.includes(sha256)) &&
    !ours?.unproven?.withheld.includes(sha256);
  const isOffered = (sha256: string): boolean =>
    writer.namersOf(sha256).some((id) => {
      const other = writer.get('publications', keyIn(community, id));
      return (
        other?.files.includes(sha256) && publicFiles(other.item).some((f) => f.sha256 === sha256)
      );
    });
  const content = item.withdrawn ? authoredContent(ours) : item.content;
  return hashesOf(content).filter((sha256) => !had(sha256) && !isOffered(sha256));
}

/** A revision with no seal cannot say for the author that a file of this record is to be held. */
export function withOwnHolding(writer: Writer, item: Item): Item {
  const ours = authoredContent(writer.get('records', item.id));
  if (!ours || item.withdrawn) return item;
  const kept = new Set(allFiles(ours).flatMap(({ sha256, heldBy }) => (heldBy ? [] : sha256)));
  const content = withVersions(item.content, (version) =>
    withHolders(version, ({ sha256 }) => (kept.has(sha256) ? false : undefined)),
  );
  return { ...item, content };
}
