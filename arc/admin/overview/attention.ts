import { type Markup, xml as html } from '../../../core/xml/markup.ts';
import type { Task } from '../page/task.ts';
import { tasksOf } from '../notices/tasks.ts';
import type { AdminContext } from '../page/context.ts';
import { problemText } from '../page/problem.ts';
import { applicantsOf } from '../people/applicants.ts';
import { checklist, hasContact } from './checklist.ts';
import { clockNotice } from './clock.ts';
import { heldFilesNotice } from './held-files.ts';

const FAILURES_SHOWN = 5;

function taskList(tasks: Task[]): Markup {
  const entries = tasks.map(({ path, text, command }) =>
    path
      ? html`<li><a href="${path.replace(/^\/admin#/, '#')}">${text}</a></li>`
      : html`<li>${problemText({ cause: text, command })}</li>`,
  );
  return html`<ul class="tasks">
    ${entries}
  </ul>`;
}

/** What waits for the administrator, each with the page on which to deal with it. */
export async function attention(context: AdminContext): Promise<Markup> {
  const { t } = context;
  const { tasks, failing } = tasksOf(context, await applicantsOf(context));
  if (!hasContact(context) && !checklist(context))
    tasks.push({ path: '/admin/profile#contact', text: t.overview.noContact, marks: [] });
  tasks.push(...failing.slice(0, FAILURES_SHOWN));
  const more = failing.slice(FAILURES_SHOWN);
  const questions = [await clockNotice(context), heldFilesNotice(context)].filter(Boolean);
  if (tasks.length + questions.length === 0)
    return html`<p class="notice good">${t.overview.allWell}</p>`;
  return html`${questions} ${tasks.length > 0 && taskList(tasks)}
  ${
    more.length > 0 &&
    html`<details>
      <summary>${t.overview.moreFailed(more.length)}</summary>
      ${taskList(more)}
    </details>`
  }`;
}
