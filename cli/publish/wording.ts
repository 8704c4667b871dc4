import type { ModerationStatus } from '../../core/archivelet/moderation.ts';
import type { LinkStatus } from '../../core/archivelet/status.ts';
import type { Membership } from '../../core/archivelet/tables.ts';
import { ERASED_REASON } from '../../core/storage/erasure.ts';
import type { Problem } from '../../core/profile-problems.ts';
import type { Content } from '../../core/record.ts';
import { formatSize } from '../../core/text/size.ts';
import type { CopyFault } from '../../core/tunnel/receipts.ts';

/** A file's name or a server's words must not be able to drive the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ');
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

/** A community knows nothing of an archivelet that has only made dry runs. */
export function adminPageOf({ origin, identity, registered }: Membership): string {
  return registered
    ? `at ${origin}/admin/archivelets/${identity.id}`
    : `at ${origin}/admin/archivelets, where it appears with the first real run`;
}

export function problemText({ path, kind, limit }: Problem, content: Content | null): string {
  const [, index, part] = /^files\.(\d+)\.(\w+)/.exec(path) ?? [];
  const field = content?.files[Number(index)]?.name ?? (path || 'The description');
  if (part === 'heldBy')
    return `${field}: The community must hold an embargoed file. Give "heldBy": "community", without "caching": "link".`;
  if (kind === 'required') return `${field}: The community requires it.`;
  if (kind === 'invalid') return `${field}: It is not valid.`;
  if (kind === 'not-allowed')
    return `${field}: The community does not allow this ${part ? 'type of file' : 'value'}.`;
  if (limit === undefined) return `${field} is too long.`;
  return `${field}: The limit is ${part === 'size' ? formatSize(limit) : limit}.`;
}

export function holdText(status: ModerationStatus, content: Content | null): string {
  switch (status.kind) {
    case 'review':
      return 'Awaiting review';
    case 'invalid':
      return `Not accepted. ${status.problems.map((each) => problemText(each, content)).join(' ')}`;
    case 'rejected':
      return `Rejected: ${status.reason}`;
    case 'taken-down':
      return `Taken down: ${status.reason}`;
    case 'erased':
      return 'Erased for good by the administrator. It cannot be published there again: withdraw it.';
    case 'erased-file':
      return 'Refused: the administrator has erased one of its files for good. Remove that file.';
    case 'surplus':
      return 'Not accepted: the community takes no more records from one archivelet.';
    case 'outdated':
      return 'Held back: a later revision from another device closed its files.';
  }
}

export const COPY_FAULTS: Record<CopyFault, string> = {
  quota: "this archivelet's room on the server is used up",
  budget: 'the server has no room left',
  disk: 'the server cannot write to its disk',
  mismatch: 'its bytes changed on the way',
  missing: 'it is not in this folder as it was published',
  unreadable: 'it could not be read',
};

/** Why a link does not serve. Undefined if it does. */
export function linkText(status: LinkStatus | undefined): string | undefined {
  switch (status?.state) {
    case 'online':
      return status.arc ? undefined : 'Its relay answers, but its catalogue is away.';
    case 'connecting':
      return 'It has not answered yet.';
    case 'replaced':
      return 'Another device serves this archivelet. This folder is on standby.';
    case 'needs-update':
      return 'A newer Kepler wrote one of these records. Upgrade to go on.';
    case 'failing':
      return 'This folder could not answer it. Check the disk, and the room on it.';
    case 'deferred':
      if (status.code === 'waiting')
        return "The archivelet waits for the administrator's approval.";
      return status.code === 'blocked' && status.reason !== ERASED_REASON
        ? `Blocked: ${status.reason}`
        : status.reason;
    case 'refused':
      if (status.code === 'invitation')
        return 'It needs an invitation that is still valid. Give one with --invitation LINK.';
      if (status.code === 'taken')
        return 'It no longer accepts this key. Give the current recovery key with --key FILE.';
      if (status.code === 'protocol')
        return 'It runs another release of Kepler. Upgrade the older.';
      if (status.code === 'origin') return 'It has moved. Give its new address with --to.';
      return `It refused the login (${status.code}).`;
    default:
      return 'It cannot be reached.';
  }
}
