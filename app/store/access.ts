import type { Content } from '../../core/record.ts';
import type { Access, Draft } from './database.ts';

export function accessOf({ embargo, caching, inheritsCaching }: Content): Access {
  return { embargo, caching: inheritsCaching ? null : caching };
}

function ownAccess({ version, caching }: Draft): Access {
  return { embargo: version.embargo, caching };
}

function withAccess(draft: Draft, { embargo, caching }: Access, began: Access): Draft {
  return { ...draft, version: { ...draft.version, embargo }, caching, began };
}

function stricter(own: Access, current: Access): Access {
  return {
    embargo: own.embargo > current.embargo ? own.embargo : current.embargo,
    caching: current.caching === 'link' ? 'link' : (own.caching ?? current.caching),
  };
}

/** Whether the draft has a file that the record has replaced since, and still keeps closed. */
function holdsClosedFile({ version }: Draft, { earlier, files }: Content): boolean {
  const closed = new Set(
    earlier.flatMap((old) => (old.embargo ? old.files : [])).map(({ sha256 }) => sha256),
  );
  for (const { sha256 } of files) closed.delete(sha256);
  return version.files.some(({ sha256 }) => closed.has(sha256));
}

/**
 * The draft with the record's current embargo and caching choice, except where it has changed
 * them itself. Where no one can tell which side changed, the stricter choice holds.
 */
export function withCurrentAccess(draft: Draft, content: Content | null): Draft {
  if (!content) return draft;
  const [own, current] = [ownAccess(draft), accessOf(content)];
  const { began } = draft;
  if (!began) return withAccess(draft, stricter(own, current), current);
  const opensEarly = current.embargo < own.embargo && holdsClosedFile(draft, content);
  const followed: Partial<Access> = {
    ...(own.embargo === began.embargo && !opensEarly && { embargo: current.embargo }),
    ...(own.caching === began.caching && { caching: current.caching }),
  };
  return withAccess(draft, { ...own, ...followed }, { ...began, ...followed });
}

/** Whether the draft and the record have each changed the same choice, to different values. */
export function disputesAccess(draft: Draft, content: Content | null): boolean {
  const { began } = draft;
  if (!content || !began) return false;
  const [own, current] = [ownAccess(draft), accessOf(content)];
  return (['embargo', 'caching'] as const).some(
    (choice) => new Set([began[choice], own[choice], current[choice]]).size === 3,
  );
}
