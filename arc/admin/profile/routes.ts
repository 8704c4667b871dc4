import { isDeepStrictEqual } from 'node:util';
import * as v from 'valibot';
import { type Profile, ProfileSchema, readProfile, writeProfile } from '../../../core/community.ts';
import { type Preset, PRESETS, withPreset } from '../../../core/presets.ts';
import { UserError } from '../../../core/user-error.ts';
import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import { section, tabs } from '../../web/blocks.ts';
import { input } from '../../web/form-fields.ts';
import { MAX_UPLOAD_BYTES, Mistakes } from '../../web/form.ts';
import { quoted } from '../../messages/formats.ts';
import type { Sentence } from '../../staff/admin-log.ts';
import { post, press } from '../page/actions.ts';
import { Absent, type AdminContext } from '../page/context.ts';
import { type Editor, editorForm } from '../page/editor.ts';
import type { Page } from '../page/frame.ts';
import type { Router } from '../page/router.ts';
import { ABOUT } from './about.ts';
import { FILES, VOCABULARIES } from './allowed.ts';
import { FIELD_NEEDS } from './fields.ts';
import { adopt, changeList, goBack, PROFILE_PATH, undoForm } from './history.ts';
import { bytesOf, logoFrom } from './logo.ts';
import { NEEDS_BY_TYPE } from './needs.ts';
import { withDistinctNames } from './own-rows.ts';
import type { ProfilePage } from './profile-page.ts';

const TABS = [ABOUT, FIELD_NEEDS, VOCABULARIES, FILES];
const PARTS = [...TABS, ...NEEDS_BY_TYPE];

const WHOLE: Pick<ProfilePage, 'path' | 'label' | 'lead'> = {
  path: '/profile/presets',
  label: (t) => t.profile.whole,
  lead: (t) => t.profile.wholeLead,
};

function frame(
  context: AdminContext,
  { path, under, lead }: Pick<ProfilePage, 'path' | 'under' | 'lead'>,
  body: Fragment,
): Page {
  const { t } = context;
  const links = [...TABS, WHOLE].map((part): [string, string] => [
    `/admin${part.path}`,
    part.label(t),
  ]);
  return {
    title: t.admin.sections['/admin/profile'],
    section: '/admin/profile',
    body: [
      tabs(t.profile.parts, links, `/admin${under ?? path}`),
      html`<p class="lead">${lead(t)}</p>`,
      body,
      undoForm(context, path),
    ],
  };
}

function editorOf({ community }: AdminContext, part: ProfilePage): Editor {
  const { profile } = community;
  return {
    action: `/admin${part.path}`,
    about: PROFILE_PATH,
    multipart: true,
    saved: () => part.fill(profile),
    fields: (context) => [
      part.fields(context),
      html`<button class="primary">${context.t.admin.save}</button>`,
    ],
    prepare: part.prepare,
    align: (seen, typed) => part.align?.(profile, seen, typed) ?? [seen, typed],
  };
}

function wholePage(context: AdminContext): Page {
  const { t } = context;
  const presets = (Object.keys(PRESETS) as Preset[]).map(
    (preset) =>
      html`<div class="card">
        <h3>${t.profile.presetNames[preset]}</h3>
        <p>${t.profile.presetEffects[preset]}</p>
        ${press(context, `/admin/profile/presets/${preset}`, html`${t.profile.use}<span class="visually-hidden"> ${t.profile.presetNames[preset]}</span>`)}
      </div>`,
  );
  const file = input(context, {
    name: 'file',
    label: t.profile.file,
    hint: t.profile.fileHint,
    attributes: { type: 'file', accept: '.json,application/json', required: 'required' },
  });
  return frame(context, WHOLE, [
    section(
      t.profile.presets,
      html`<p>${t.profile.presetsHint}</p>
        <div class="trio">${presets}</div>`,
    ),
    section(
      t.profile.export,
      html`<p><a class="button" href="/admin/profile.json">${t.profile.download}</a></p>`,
    ),
    section(
      t.profile.import,
      post(
        context,
        '/admin/profile/import',
        [file, html`<button>${t.profile.import}</button>`],
        true,
      ),
    ),
    changeList(context, WHOLE.path),
  ]);
}

function edited(context: AdminContext, part: ProfilePage): Profile {
  const { t } = context;
  const { profile } = context.community;
  const { values, mistakes = {}, fieldAt } = part.read(t, context.form, profile);
  const result = v.safeParse(ProfileSchema, { ...profile, ...values });
  for (const issue of result.issues ?? []) {
    const path = v.getDotPath(issue)?.split('.') ?? [];
    const entry = issue.path?.at(-1)?.type === 'array' && typeof issue.input === 'string';
    const culprit = entry ? t.profile.culprit(quoted(t, String(issue.input))) : '';
    mistakes[fieldAt?.(path) ?? path[0] ?? ''] ??= t.profile.sentence(
      `${t.reworded(issue.message)}${culprit}`,
    );
  }
  if (!result.success || Object.keys(mistakes).length > 0) throw new Mistakes(mistakes);
  return result.output;
}

async function imported(context: AdminContext): Promise<Profile> {
  const { t, form } = context;
  const file = form.file('file');
  try {
    if (!file) throw new UserError(t.profile.chooseFile);
    if (file.length >= MAX_UPLOAD_BYTES) throw new UserError(t.profile.fileTooLarge);
    const profile = readProfile(new TextDecoder().decode(file));
    const { mistake } = profile.logo ? await logoFrom(t, bytesOf(profile.logo)) : {};
    if (mistake) throw new UserError(t.labelled(t.profile.logo, mistake));
    return profile;
  } catch (error) {
    throw error instanceof UserError ? new Mistakes({ file: error.message }) : error;
  }
}

export function profileRoutes(router: Router): void {
  const { community } = router.deps;
  for (const part of PARTS) {
    const editor = (context: AdminContext): Editor => editorOf(context, part);
    const view = (context: AdminContext): Page =>
      frame(context, part, editorForm(context, editor(context)));
    router.page(part.path, 'administrator', view);
    router.edit(part.path, 'administrator', view, editor, (context) =>
      adopt(context, edited(context, part), (t) => t.profile.saved(part.label(t)), part.path),
    );
  }
  router.page(WHOLE.path, 'administrator', wholePage);
  router.action('/profile/presets/:preset', 'administrator', wholePage, (context) => {
    const { t } = context;
    const preset = context.params.choice('preset', PRESETS);
    if (preset !== context.params.text('preset')) throw new Absent(t.profile.noPreset);
    const done: Sentence = (m) => m.profile.switched(quoted(m, m.profile.presetNames[preset]));
    return adopt(context, withPreset(community.profile, preset), done, WHOLE.path);
  });
  router.action('/profile/import', 'administrator', wholePage, async (context) => {
    const given = await imported(context);
    const profile = withDistinctNames(given);
    const renamed = !isDeepStrictEqual(profile, given);
    const done: Sentence = (t) =>
      (renamed ? t.profile.importedRenaming : t.profile.imported)(quoted(t, profile.name));
    return adopt(context, profile, done, WHOLE.path);
  });
  router.action('/profile/undo', 'administrator', wholePage, (context) => {
    const { path } = PARTS.find((part) => part.path === context.form.text('from')) ?? WHOLE;
    return goBack(context, path);
  });
  router.raw('/profile.json', 'administrator', (_context, reply) =>
    reply
      .type('application/json')
      .header('content-disposition', 'attachment; filename="kepler-profile.json"')
      .send(writeProfile(community.profile)),
  );
}
