import { type Markup, xml as html } from '../../../core/xml/markup.ts';
import type { Source } from '../../catalogue/sources.ts';
import { when } from '../../messages/formats.ts';
import { type Action, actorOf, sentenceOf } from '../../staff/admin-log.ts';
import type { AdminContext } from './context.ts';

export function searchForm(
  context: AdminContext,
  action: string,
  label: string,
  more?: Markup,
): Markup {
  const { t, query } = context;
  return html`<form class="search" role="search" action="${action}">
    <label for="q">${label}</label>
    <input type="search" id="q" name="q" value="${query.text('q')}" /> ${more}
    <button>${t.search.action}</button>
  </form>`;
}

/** Who did what, and when. */
export function actionList(context: AdminContext, actions: Action[]): Markup {
  const { t } = context;
  return html`<ul class="doings">
    ${actions.map((action) => html`<li>${t.admin.didAt(actorOf(t, action), when(context, action.time))} ${sentenceOf(t, action)}</li>`)}
  </ul>`;
}

export function sourcePath(id: string, kind: Source['kind'] = 'archivelet'): string {
  return `/admin/${kind === 'repository' ? 'sources' : 'archivelets'}/${encodeURIComponent(id)}`;
}

export function sourceLink(context: AdminContext, id: string): Markup {
  const { kind, name = id } = context.sources.find(id) ?? {};
  return context.mayOpen('/admin/archivelets')
    ? html`<a href="${sourcePath(id, kind)}">${name}</a>`
    : html`${name}`;
}
