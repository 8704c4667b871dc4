import type { Member } from '../../../core/tunnel/arc-events.ts';
import { lostCorrectionsFor, reportedFor } from '../../reports/queue.ts';
import { hasRole, isLimited } from '../../staff/person.ts';
import { queueOf } from '../../staff/queue.ts';
import { acceptedOf, adminRecordPath, latestOf, titleOf } from '../page/moderated.ts';
import type { Task, TaskContext } from '../page/task.ts';
import { failingSources, serverTasks } from './server-tasks.ts';

function waitingRecords({ t, submissions, moderation, person }: TaskContext): Task {
  const queue = queueOf(submissions, person, 'review');
  // Keys alone are cheap, where no description has to be read.
  const keys = isLimited(person)
    ? queue.page(0, queue.count).map(({ key }) => key)
    : submissions.keys('review');
  return {
    path: '/admin/review',
    text: t.overview.toReview(keys.length),
    marks: keys,
    label: t.notices.toReview,
    items: (most) =>
      queue
        .page(Math.max(0, queue.count - most), most)
        .toReversed()
        .map(({ key, latest }) => ({
          mark: key + latest.digest,
          text: titleOf(t, latestOf(moderation.find(key))),
          path: adminRecordPath(key),
          time: latest.received,
        })),
  };
}

/** A reader's own words and contact stay in `/admin`. */
function reportedRecords(context: TaskContext): Task {
  const { t, person, moderation } = context;
  const reported = reportedFor(context, person);
  return {
    path: '/admin/review?show=reported',
    text: t.report.toLookAt(reported.length),
    marks: reported.map(({ key }) => `report ${key}`),
    label: t.notices.reported,
    items: (most) =>
      reported
        .slice(-most)
        .toReversed()
        .map(({ key, since }) => ({
          mark: `report ${key}`,
          text: titleOf(t, acceptedOf(moderation.find(key))),
          path: adminRecordPath(key),
          time: since,
        })),
  };
}

function lostCorrections(context: TaskContext): Task {
  const marks = lostCorrectionsFor(context, context.person).map((key) => `correction ${key}`);
  const text = context.t.correction.toRedo(marks.length);
  return { path: '/admin/review?show=lost', text, marks };
}

function waitingApplicants({ t }: TaskContext, applicants: Member[]): Task {
  const path = '/admin/admission';
  return {
    path,
    text: t.overview.toApprove(applicants.length),
    marks: applicants.map(({ id }) => `applicant ${id}`),
    label: t.notices.applicant,
    items: (most) =>
      applicants
        .slice(-most)
        .toReversed()
        .map(({ id, name, registered }) => ({ mark: id, text: name, path, time: registered })),
  };
}

/** What waits for this person, and nothing that they may not see. Failing sources come apart, as there can be many. */
export function tasksOf(
  context: TaskContext,
  applicants: Member[] = [],
): { tasks: Task[]; failing: Task[] } {
  const isAdministrator = hasRole(context.person, 'administrator');
  const tasks = [
    waitingRecords(context),
    reportedRecords(context),
    lostCorrections(context),
    ...(isAdministrator ? [waitingApplicants(context, applicants), ...serverTasks(context)] : []),
  ];
  return {
    tasks: tasks.filter(({ marks }) => marks.length > 0),
    failing: isAdministrator ? failingSources(context) : [],
  };
}

/** The archivelets with a held file whose day has come, and which a restore keeps closed. */
export function awaitingConfirmation({ calendar, claims }: TaskContext): string[] {
  if (!calendar.hasDoubts) return [];
  const due = new Set(claims.holding('0', calendar.today).map(({ source }) => source));
  return [...due].filter((source) => calendar.doubts(source));
}

/** The same for someone who is not looking at the overview, which asks its questions by itself. */
export function noticesOf(context: TaskContext, applicants?: Member[]): Task[] {
  const { t, person, timekeeper } = context;
  const { tasks, failing } = tasksOf(context, applicants);
  if (!hasRole(person, 'administrator')) return tasks;
  const held = awaitingConfirmation(context).map((source) => `held ${source}`);
  const questions = [
    { path: '/admin', text: t.overview.clockQuestion, marks: timekeeper.doubt ? ['clock'] : [] },
    { path: '/admin', text: t.overview.heldQuestion, marks: held },
  ];
  return [...tasks, ...questions.filter(({ marks }) => marks.length > 0), ...failing];
}
