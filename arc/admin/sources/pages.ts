import { type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import type { HarvestedRepository } from '../../catalogue/repositories.ts';
import { badge, details, empty, section, table } from '../../web/blocks.ts';
import { input } from '../../web/form-fields.ts';
import { figure, when } from '../../messages/formats.ts';
import { confirmed, post, press } from '../page/actions.ts';
import { sourceLink, sourcePath } from '../page/blocks.ts';
import { Absent, type AdminContext } from '../page/context.ts';
import { editorForm } from '../page/editor.ts';
import type { Page } from '../page/frame.ts';
import { history } from './history.ts';
import { intervalInWords, settingFields, settingsEditor } from './settings.ts';

export function repositoryIn(context: AdminContext): HarvestedRepository {
  const { t, params } = context;
  const repository = context.repositories.find(params.text('id'));
  if (repository) return repository;
  throw new Absent(t.sources.absent);
}

function stateOf(
  context: AdminContext,
  { id, paused, removing, due, failures }: HarvestedRepository,
): { state: Fragment; busy: boolean; running?: boolean } {
  const { t } = context;
  const now = context.clock();
  const [last] = context.harvestLog.of(id, 1);
  if (removing) return { state: badge('caution', t.sources.removing), busy: true };
  if (last?.ended === null && context.schedule.isBusy(id)) {
    const { received, expected } = last.report;
    const state = [
      badge(
        'caution',
        expected
          ? t.sources.progress(received, expected)
          : t.labelled(t.sources.harvesting, figure(received)),
      ),
      expected !== undefined &&
        html`<progress
          aria-label="${t.sources.soFar}"
          max="${expected}"
          value="${received}"
        ></progress>`,
    ];
    return { state, busy: true, running: true };
  }
  if (paused) {
    const state =
      failures > 0 ? badge('bad', t.sources.pausedFailing) : badge('', t.sources.paused);
    return { state, busy: false };
  }
  if (due <= now) return { state: badge('caution', t.sources.queued), busy: true };
  const state =
    failures > 0
      ? badge('bad', t.sources.failed(when(context, due)))
      : badge('good', t.sources.current(when(context, due)));
  return { state, busy: false };
}

function addForm(context: AdminContext): Markup {
  const { t } = context;
  return post(context, '/admin/sources', [
    input(context, {
      name: 'url',
      label: t.sources.url,
      hint: t.sources.urlHint,
      attributes: { inputmode: 'url', required: 'required' },
    }),
    settingFields(context),
    html`<button class="primary">${t.sources.add}</button>`,
  ]);
}

export function sourcesPage(context: AdminContext): Page {
  const { t, repositories, directory } = context;
  const all = repositories
    .all()
    .toSorted((a, b) => a.name.localeCompare(b.name))
    .map((repository) => ({ ...repository, ...stateOf(context, repository) }));
  const rows = all.map(({ id, url, state }) => [
    [sourceLink(context, id), html`<span class="hint">${url}</span>`],
    figure(directory.recordCount(id)),
    state,
  ]);
  const list =
    rows.length > 0
      ? table([t.sources.source, t.admin.records, t.sources.state], rows)
      : empty(t.sources.none, t.sources.noneHint);
  return {
    title: t.admin.sections['/admin/sources'],
    section: '/admin/sources',
    lead: t.sources.lead,
    busy: all.some(({ busy }) => busy),
    body: [
      html`<div data-live="sources">${list}</div>`,
      section(t.sources.addHeading, addForm(context)),
    ],
  };
}

function actions(context: AdminContext, { id, paused }: HarvestedRepository): Markup {
  const { t } = context;
  const path = sourcePath(id, 'repository');
  const removal = post(context, `${path}/remove`, [
    html`<p>${t.sources.removeHint}</p>`,
    html`<button class="danger">${t.sources.remove}</button>`,
  ]);
  return html`<div class="actions">
    ${press(context, `${path}/harvest`, paused ? t.sources.resume : t.sources.harvestNow, 'primary')}
    ${!paused && press(context, `${path}/pause`, t.sources.pause)}
    ${confirmed(t.sources.askRemove, removal)}
  </div>`;
}

export function sourcePage(context: AdminContext): Page {
  const { t, directory, harvestLog } = context;
  const repository = repositoryIn(context);
  const { id, name, url, sets, interval, removing } = repository;
  const { state, busy, running } = stateOf(context, repository);
  const past = harvestLog.of(id).slice(running ? 1 : 0);
  const records = directory.recordCount(id);
  const fruitless = records === 0 && sets.length > 0 && !busy && past.length > 0;
  const about = details({
    [t.sources.state]: state,
    [t.admin.records]: fruitless ? t.sources.fruitless : figure(records),
    [t.sources.address]: url,
    [t.sources.sets]: sets.join(', ') || t.paging.all,
    [t.sources.harvested]: intervalInWords(t, interval),
  });
  const harvests =
    past.length > 0 ? history(context, past) : empty(t.sources.noHistory, t.sources.noHistoryHint);
  return {
    title: name,
    section: '/admin/sources',
    busy,
    body: [
      html`<div data-live="state">${about}</div>`,
      !removing && actions(context, repository),
      !removing && section(t.sources.settings, editorForm(context, settingsEditor(repository))),
      section(t.sources.history, html`<div data-live="history">${harvests}</div>`),
    ],
  };
}
