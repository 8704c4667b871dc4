import { hash } from 'node:crypto';
import type { ArcDeps } from '../../assembly/deps.ts';
import { GATHERING } from '../../notices/author-news.ts';
import { digestDue } from '../../notices/digest-pace.ts';
import { bodyOf, messagesIn } from '../../notices/letter.ts';
import { contactOf, type Letter, type Writer } from '../../notices/mailer.ts';
import { oneLine } from '../../notices/smtp.ts';
import { hasRole, OPERATOR, type Person } from '../../staff/person.ts';
import { applicantsOf } from '../people/applicants.ts';
import { type Task, type TaskContext, NOTICES_PATH } from '../page/task.ts';
import { noticesOf } from './tasks.ts';

const ITEMS_NAMED = 10;
const TASKS_NAMED = 30;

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

export function taskContext(deps: ArcDeps, person: Person): TaskContext {
  return { ...deps, person, t: messagesIn(person.language) };
}

/** They are stored, and an archivelet's id spells its author's name. */
function marksOf(tasks: Task[]): string[] {
  return tasks.flatMap(({ marks }) => marks.map((mark) => hash('sha256', mark).slice(0, 12)));
}

/** Queues a digest for each person to whom one is due. */
export async function planDigests(deps: ArcDeps): Promise<void> {
  const { staffNotices, outbox, clock } = deps;
  if (digestReaders(deps).length === 0) return;
  const applicants = await applicantsOf(deps);
  for (const person of digestReaders(deps)) {
    const settings = staffNotices.at(person.id, person.email);
    if (settings.frequency === 'never') continue;
    const marks = marksOf(noticesOf(taskContext(deps, person), applicants));
    // What has been dealt with is news if it comes back. Applicants only seem gone with the relay.
    const waiting = new Set(marks);
    const told = settings.told.filter((mark) => waiting.has(mark));
    if (applicants && told.length < settings.told.length) staffNotices.noteTold(person.id, told);
    if (digestDue(settings, marks, clock()))
      outbox.add({ kind: 'digest', owner: person.id }, GATHERING);
  }
}

function paragraphOf({ t, publicUrl }: TaskContext, task: Task): string {
  const items = task.items?.(ITEMS_NAMED) ?? [];
  const more = items.length > 0 ? task.marks.length - items.length : 0;
  return [
    oneLine(task.text, 1000),
    task.command,
    ...items.map(({ text }) => `- ${oneLine(text)}`),
    more > 0 && t.mail.more(more),
    task.path && publicUrl + task.path,
  ]
    .filter(Boolean)
    .join('\n');
}

function letterTo(context: TaskContext, subject: string, paragraphs: string[]): Letter {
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
    const context = taskContext(deps, person);
    const { t } = context;
    const tasks = noticesOf(context, applicants);
    const marks = marksOf(tasks);
    const settings = staffNotices.at(id, person.email);
    // One that was given up counts as told, and may yet be tried again.
    const occasion = digestDue(
      fault ? { ...settings, sent: 0, told: [] } : settings,
      marks,
      clock(),
    );
    const [first] = tasks;
    if (!occasion || !first) return undefined;
    const paragraphs = tasks.slice(0, TASKS_NAMED).map((each) => paragraphOf(context, each));
    if (tasks.length > TASKS_NAMED) paragraphs.push(t.mail.more(tasks.length - TASKS_NAMED));
    const summary = t.mail.summary(oneLine(first.text, 100), tasks.length - 1);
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
    const context = taskContext(deps, person);
    return letterTo(context, context.t.mail.testSubject, [context.t.mail.testBody]);
  };
}
