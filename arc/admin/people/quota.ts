import bytes from 'bytes';
import { formatSize } from '../../../core/text/size.ts';
import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import { section } from '../../web/blocks.ts';
import { input } from '../../web/form-fields.ts';
import { Mistakes } from '../../web/form.ts';
import { quoted } from '../../messages/formats.ts';
import { sourcePath } from '../page/blocks.ts';
import type { AdminContext } from '../page/context.ts';
import { type Editor, editorForm } from '../page/editor.ts';
import type { Outcome } from '../page/router.ts';

export function quotaEditor({ quotas, limits, params }: AdminContext): Editor {
  const id = params.text('id');
  const own = quotas.of(id);
  return {
    action: `${sourcePath(id)}/quota`,
    about: `${sourcePath(id)}#quota`,
    saved: () => ({ quota: own === undefined ? '' : formatSize(own) }),
    fields(context) {
      const { label, hint, save } = context.t.quota;
      return [
        input(context, { name: 'quota', label, hint: hint(formatSize(limits.quota)) }),
        html`<button>${save}</button>`,
      ];
    },
  };
}

export function quotaSection(context: AdminContext): Fragment {
  return section(context.t.quota.heading, editorForm(context, quotaEditor(context)));
}

/** A unit is needed, since "20" is more likely meant as gigabytes than as bytes. */
function quotaIn({ t, form, limits }: AdminContext): number | undefined {
  const text = form.line('quota').normalize('NFKC');
  if (text === '') return undefined;
  const size = /^\d+(\.\d+)? ?[kmgt]?b$/i.test(text) ? bytes.parse(text) : null;
  if (size === null) throw new Mistakes({ quota: t.quota.giveSize });
  if (size <= limits.budget) return size;
  throw new Mistakes({ quota: t.quota.overBudget(formatSize(limits.budget)) });
}

export function setQuota(
  context: AdminContext,
  { id, name }: { id: string; name: string },
): Outcome {
  const { quotas, copier, limits } = context;
  const quota = quotaIn(context);
  quotas.set(id, quota);
  copier.retryForRoom(id);
  return {
    done: (t) => t.quota.saved(quoted(t, name), formatSize(quota ?? limits.quota)),
    about: `${sourcePath(id)}#quota`,
  };
}
