import { element, type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import type { ShownField } from '../../web/form.ts';
import type { Messages } from '../../messages/en.ts';
import type { Action } from '../../staff/admin-log.ts';
import { actionList } from './blocks.ts';
import type { AdminContext } from './context.ts';

const MOST_ENTRIES = 12;

/** One field, as it was when a form was opened and as it is saved now. */
export interface Change {
  before: ShownField | undefined;
  now: ShownField | undefined;
  /** The form has a third value for it. */
  clashes: boolean;
}

function entriesOf(t: Messages, field: ShownField | undefined): Map<string, Fragment> {
  const { value = [] } = field ?? {};
  if (Array.isArray(value)) return new Map(value);
  return new Map([[String(value), value ? t.stale.on : t.stale.off]]);
}

function difference(t: Messages, { before, now }: Change): Fragment {
  const [was, is] = [entriesOf(t, before), entriesOf(t, now)];
  const only = (tag: string, these: typeof was, others: typeof was): Fragment[] => {
    const own = [...these].filter(([key]) => !others.has(key));
    const shown = own.slice(0, MOST_ENTRIES).map(([, text]) => [element(tag, {}, text), ' ']);
    return own.length > MOST_ENTRIES ? [...shown, t.stale.more(own.length - MOST_ENTRIES)] : shown;
  };
  const parts = [...only('del', was, is), ...only('ins', is, was)];
  return parts.length > 0 ? parts : t.stale.reordered;
}

/** Why a stale form was refused: what has changed, and who changed it. */
export function conflictNotice(context: AdminContext, changes: Change[], by: Action[]): Markup {
  const { t } = context;
  const rows = changes.map((change) => {
    // A field that has gone may have left its name to an empty one.
    const { label } = (entriesOf(t, change.before).size > 0 ? change.before : change.now) ?? {};
    return html`<dt>${label}</dt>
      <dd>${difference(t, change)} ${change.clashes && html`<em>${t.stale.clash}</em>`}</dd>`;
  });
  return html`<div class="notice caution conflict" role="alert">
    <p><strong>${t.stale.heading}</strong></p>
    ${by.length > 0 ? actionList(context, by) : html`<p>${t.stale.elsewhere}</p>`}
    <dl class="details">${rows}</dl>
    <p>${t.stale.hint}</p>
  </div>`;
}
