import { hash } from 'node:crypto';
import type { ArcDeps } from '../../assembly/deps.ts';
import { GATHERING } from '../../notices/author-news.ts';
import { digestDue } from '../../notices/digest-pace.ts';
import { bodyOf, messagesIn } from '../../notices/letter.ts';
import { contactOf, type Letter, type Writer } from '../../notices/mailer.ts';
import { oneLine } from '../../notices/smtp.ts';
import { hasRole, OPERATOR, type Person } from '../../staff/person.ts';
import { applicantsOf } from '../people/applicants.ts';
import { type Matter, type MatterContext, NOTICES_PATH } from './matter.ts';
import { noticesOf } from './matters.ts';

const THINGS_NAMED = 10;
const MATTERS_NAMED = 30;

/** With the address and language of their mail. The operator's address is the community's contact. */
export function addressee(deps: ArcDeps, id: string): Person | undefined {
  if (id !== OPERATOR.id) return deps.staff.find(id);
  return { ...OPERATOR, email: contactOf(deps), language: deps.staffNotices.of(id).language };
}

/** The contact gets them until a named administrator can, so that a failing backup reaches someone. */
export function digestReaders(deps: ArcDeps): Person[] {
  const named = deps.staff.all().filter(({ email }) => email);
  const operator = addressee(deps, OPERATOR.id);
  const isCovered = named.some((person) => hasRole(person, 'administrator'));
  return !isCovered && operator?.email ? [...named, operator] : named;
}

export function matterContext(deps: ArcDeps, person: Person): MatterContext {
  return { ...deps, person, t: messagesIn(person.language) };
}

/** They are stored, and an archivelet's id spells its author's name. */
function marksOf(matters: Matter[]): string[] {
  return matters.flatMap(({ marks }) => marks.map((mark) => hash('sha256', mark).slice(0, 12)));
}

/** Queues a digest for each person to whom one is due. */
export async function planDigests(deps: ArcDeps): Promise<void> {
  const { staffNotices, outbox, clock } = deps;
  if (digestReaders(deps).length === 0) return;
  const applicants = await applicantsOf(deps);
  for (const person of digestReaders(deps)) {
    const settings = staffNotices.at(person.id, person.email);
    if (settings.frequency === 'never') continue;
    const marks = marksOf(noticesOf(matterContext(deps, person), applicants));
    // What has been dealt with is news if it comes back. Applicants only seem gone with the relay.
    const waiting = new Set(marks);
    const told = settings.told.filter((mark) => waiting.has(mark));
    if (applicants && told.length < settings.told.length) staffNotices.noteTold(person.id, told);
    if (digestDue(settings, marks, clock()))
      outbox.add({ kind: 'digest', owner: person.id }, GATHERING);
  }
}

function paragraphOf({ t, publicUrl }: MatterContext, matter: Matter): string {
  const things = matter.things?.(THINGS_NAMED) ?? [];
  const more = things.length > 0 ? matter.marks.length - things.length : 0;
  return [
    oneLine(matter.text, 1000),
    matter.command,
    ...things.map(({ text }) => `- ${oneLine(text)}`),
    more > 0 && t.mail.more(more),
    matter.path && publicUrl + matter.path,
  ]
    .filter(Boolean)
    .join('\n');
}

function letterTo(context: MatterContext, subject: string, paragraphs: string[]): Letter {
  const { t, person, community, staffNotices, publicUrl } = context;
  const name = oneLine(community.profile.name);
  const { stop } = staffNotices.at(person.id, person.email);
  const why = t.mail.whyStaff(name, publicUrl + NOTICES_PATH);
  return {
    to: { name: person.name, address: person.email },
    subject: t.mail.subject(name, subject),
    ...bodyOf(publicUrl, paragraphs, { why, stop }),
  };
}

/** Its links are plain addresses, which ask whoever opens them to sign in. */
export function digestWriter(deps: ArcDeps): Writer {
  const { staffNotices, outbox, relay, clock } = deps;
  return async (id) => {
    const { attempts, fault } = outbox.find({ kind: 'digest', owner: id }) ?? {};
    // The relay, which has the applicants, may be only a moment away. No digest waits for it twice.
    if (!relay.socket.connected && attempts === 1) return 'later';
    const applicants = await applicantsOf(deps);
    const person = digestReaders(deps).find((each) => each.id === id);
    if (!person) return undefined;
    const context = matterContext(deps, person);
    const { t } = context;
    const matters = noticesOf(context, applicants);
    const marks = marksOf(matters);
    const settings = staffNotices.at(id, person.email);
    // One that was given up counts as told, and may yet be tried again.
    const occasion = digestDue(
      fault ? { ...settings, sent: 0, told: [] } : settings,
      marks,
      clock(),
    );
    const [first] = matters;
    if (!occasion || !first) return undefined;
    const paragraphs = matters.slice(0, MATTERS_NAMED).map((each) => paragraphOf(context, each));
    if (matters.length > MATTERS_NAMED)
      paragraphs.push(t.mail.more(matters.length - MATTERS_NAMED));
    const summary = t.mail.summary(oneLine(first.text, 100), matters.length - 1);
    const subject = occasion === 'reminder' ? t.labelled(t.mail.reminder, summary) : summary;
    return {
      ...letterTo(context, subject, paragraphs),
      // Also when it is given up, or an address that does not exist would be tried without end.
      ended: () => staffNotices.noteTold(id, marks, clock()),
    };
  };
}

export function testWriter(deps: ArcDeps): Writer {
  return async (id) => {
    const person = addressee(deps, id);
    if (!person?.email) return undefined;
    const context = matterContext(deps, person);
    return letterTo(context, context.t.mail.testSubject, [context.t.mail.testBody]);
  };
}
