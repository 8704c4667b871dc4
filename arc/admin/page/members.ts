import type { Member } from '../../../core/tunnel/arc-events.ts';
import type { ArcDeps } from '../../assembly/deps.ts';
import { Absent, type AdminContext } from './context.ts';

/** Keeps each question and its answer well inside one socket message. */
const IDS_PER_QUESTION = 500;

/** Empty while the relay, which alone has the addresses, is away. */
export async function membersOf({ relay }: ArcDeps, ids: string[]): Promise<Map<string, Member>> {
  const members = new Map<string, Member>();
  for (let start = 0; start < ids.length; start += IDS_PER_QUESTION) {
    const asked = ids.slice(start, start + IDS_PER_QUESTION);
    const answer = await relay.command('members', asked).catch(() => undefined);
    if (!answer) break;
    for (const member of answer) members.set(member.id, member);
  }
  return members;
}

/** As the relay knows it or, while that is away, as Arc does. */
export async function memberIn(
  context: AdminContext,
): Promise<Partial<Member> & Pick<Member, 'id' | 'name'>> {
  const { t, params } = context;
  const id = params.text('id');
  const source = context.sources.find(id);
  const member =
    (await membersOf(context, [id])).get(id) ?? (source?.kind === 'archivelet' && source);
  if (member) return member;
  throw new Absent(t.archivelets.absent);
}
