import { LOGO_PATH } from '../../../core/addresses.ts';
import { MAX_LOGO_BYTES } from '../../../core/community.ts';
import { logoHash } from '../../../core/tunnel/rules.ts';
import { xml as html } from '../../../core/xml/markup.ts';
import { input, textArea, tick } from '../../web/form-fields.ts';
import { bytesOf, logoFrom } from './logo.ts';
import type { ProfilePage } from './profile-page.ts';

export const ABOUT: ProfilePage = {
  path: '/profile',
  label: (t) => t.profile.about,
  lead: (t) => t.profile.aboutLead,

  fill(profile) {
    const { name, description, accent, contact } = profile;
    return { name, description, accent, contact, logoHash: logoHash(profile) ?? '' };
  },

  /** An image goes into a hidden field, and so is kept when the form has to be shown again. */
  async prepare(context) {
    const { t, form } = context;
    const file = form.file('logo') ?? bytesOf(form.text('uploaded'));
    if (file.length === 0) return;
    const { logo = '', mistake = '' } = await logoFrom(t, file);
    context.form = form.with({ uploaded: logo, logoMistake: mistake });
  },

  fields(context) {
    const { t } = context;
    const uploaded = context.form.text('uploaded');
    const hash = context.form.text('logoHash');
    context.observe?.('logoHash', {
      label: t.profile.logo,
      value: hash ? [[hash, t.stale.image]] : [],
    });
    return [
      html`<input type="hidden" name="logoHash" value="${hash}" />`,
      input(context, { name: 'name', label: t.profile.name }),
      textArea(context, {
        name: 'description',
        label: t.profile.description,
        hint: t.profile.descriptionHint,
      }),
      input(context, {
        name: 'contact',
        label: t.profile.contact,
        hint: t.profile.contactHint,
        attributes: { inputmode: 'email' },
      }),
      input(context, {
        name: 'accent',
        label: t.profile.accent,
        hint: t.profile.accentHint,
        attributes: { type: 'color' },
      }),
      input(context, {
        name: 'logo',
        label: t.profile.logo,
        hint: uploaded ? t.profile.logoKept : t.profile.logoHint(MAX_LOGO_BYTES / 1000),
        attributes: { type: 'file', accept: 'image/png,image/jpeg,image/webp' },
      }),
      uploaded && html`<input type="hidden" name="uploaded" value="${uploaded}" />`,
      context.community.profile.logo &&
        html`<div class="field row">
          <img class="logo" src="${LOGO_PATH}" alt="${t.profile.logo}" />
          ${tick(context, 'checkbox', ['plain', 'true'], t.profile.removeLogo)}
        </div>`,
    ];
  },

  read(_t, form, profile) {
    const [uploaded, mistake] = [form.text('uploaded'), form.text('logoMistake')];
    return {
      values: {
        name: form.line('name'),
        description: form.text('description').replaceAll('\r\n', '\n'),
        contact: form.line('contact'),
        accent: form.line('accent'),
        logo: uploaded || (form.has('plain') ? '' : profile.logo),
      },
      mistakes: mistake ? { logo: mistake } : undefined,
    };
  },
};
