import { formatSize } from '../../../core/text/size.ts';
import { DAY } from '../../../core/time.ts';
import { type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import type { GoodBackup } from '../../backups/notes.ts';
import { badge } from '../../web/blocks.ts';
import { when } from '../../messages/formats.ts';
import type { AdminContext } from '../page/context.ts';

function hint(text: Fragment): Fragment {
  return text && html`<p class="hint">${text}</p>`;
}

function describeGood(context: AdminContext, good: GoodBackup): Fragment {
  const { backups: t } = context.t;
  return [
    html`<p>
      <strong class="big">${when(context, good.time)}</strong>
      <span class="muted">${t.lastGood}</span>
    </p>`,
    html`<code class="command">${good.path}</code>`,
    hint(t.size(formatSize(good.bytes), formatSize(good.addedBytes))),
    hint(good.lost > 0 && t.lacks(good.lost)),
    hint(good.rotted > 0 && t.rottedHint),
    hint(good.sameDisk && t.sameDisk),
    hint(!good.withRelay && t.withoutRelay),
  ];
}

export function backupsCard(context: AdminContext): Markup {
  const { backups: t } = context.t;
  const { plan } = context.backups;
  const { lastGood, failure, isOverdue } = context.backups.state(context.clock());
  return html`<div class="card" id="backups">
    <h3>${t.title}</h3>
    ${lastGood ? describeGood(context, lastGood) : html`<p>${badge('caution', t.none)}</p>`}
    ${isOverdue && html`<p>${badge('bad', t.overdue)}</p>`}
    ${
      failure &&
      html`<p>${badge('bad', t.failed[failure.cause])}</p>
        <p class="hint">
          ${when(context, failure.time)} · <span lang="en">${failure.message}</span>
        </p>`
    }
    ${hint(plan ? t.plan(plan.every / 3600, plan.keep / DAY) : t.noPlan)}
  </div>`;
}
