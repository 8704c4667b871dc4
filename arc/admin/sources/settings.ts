import { UserError } from '../../../core/user-error.ts';
import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import { DAY } from '../../../core/time.ts';
import type { HarvestedRepository } from '../../catalogue/repositories.ts';
import { tryLock } from '../../background/locks.ts';
import { input, select } from '../../web/form-fields.ts';
import type { Form } from '../../web/form.ts';
import { quoted } from '../../messages/formats.ts';
import type { Messages } from '../../messages/en.ts';
import { sourcePath } from '../page/blocks.ts';
import type { AdminContext } from '../page/context.ts';
import type { Editor } from '../page/editor.ts';
import type { Outcome } from '../page/router.ts';

/** The first is the default. */
export const INTERVALS = {
  day: DAY,
  hour: 3600,
  week: 7 * DAY,
  month: 30 * DAY,
};

/** `kepler harvest --every` can set one that has no name. */
function unitOf(interval: number): keyof typeof INTERVALS | undefined {
  return (Object.keys(INTERVALS) as (keyof typeof INTERVALS)[]).find(
    (unit) => INTERVALS[unit] === interval,
  );
}

export function intervalInWords(t: Messages, interval: number): string {
  const unit = unitOf(interval);
  return unit ? t.sources.intervals[unit] : t.sources.everyHours(interval / 3600);
}

export function setsIn(form: Form): string[] {
  return [...new Set(form.text('sets').split(/[\s,;，；、]+/))].filter(Boolean);
}

export function settingFields(context: AdminContext, more: Record<string, string> = {}): Fragment {
  const { t } = context;
  const intervals = { ...t.sources.intervals, ...more };
  return [
    input(context, { name: 'sets', label: t.sources.askSets, hint: t.sources.setsHint }),
    select(context, { name: 'interval', label: t.sources.interval }, intervals),
  ];
}

export function settingsEditor({ id, sets, interval }: HarvestedRepository): Editor {
  const path = sourcePath(id, 'repository');
  const unit = unitOf(interval);
  return {
    action: `${path}/settings`,
    about: `${path}#settings`,
    saved: () => ({ sets: sets.join(', '), interval: unit ?? 'own' }),
    fields: (context) => [
      html`<p>${context.t.sources.settingsHint}</p>`,
      settingFields(context, unit ? {} : { own: intervalInWords(context.t, interval) }),
      html`<button>${context.t.admin.save}</button>`,
    ],
  };
}

export function saveSettings(context: AdminContext, repository: HarvestedRepository): Outcome {
  const { t, form, repositories, schedule, database, clock } = context;
  const { id, url, name, baseUrl, due, failures } = repository;
  if (repository.removing) throw new UserError(t.sources.beingRemoved);
  const typed = setsIn(form);
  const sameSets = typed.toSorted().join() === repository.sets.toSorted().join();
  const sets = sameSets ? repository.sets : typed;
  const unit = form.choice('interval', { own: 0, ...INTERVALS });
  const interval = unit === 'own' ? repository.interval : INTERVALS[unit];
  // A harvest under way would end by saving a checkpoint and a due time for the old settings.
  const release = tryLock(context.dataDir, id);
  if (!release) throw new UserError(t.sources.pauseFirst);
  try {
    database.transaction(() => {
      repositories.save({ url, name, baseUrl, sets, interval });
      if (!sameSets) repositories.update(id, { due: clock() });
      else if (failures === 0 && due > clock())
        repositories.update(id, { due: due - repository.interval + interval });
    });
  } finally {
    release();
  }
  schedule.startDue();
  return {
    done: (m) =>
      m.sources.changed(
        quoted(m, name),
        sets.join(', ') || m.paging.all,
        intervalInWords(m, interval),
      ),
    about: settingsEditor(repository).about,
  };
}
