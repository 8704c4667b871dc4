import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { type ModerationStatus, moderationStatusOf } from '../../../core/archivelet/moderation.ts';
import type { Store } from '../../../core/archivelet/store.ts';
import type { StoredRecord } from '../../../core/archivelet/tables.ts';
import type { Profile } from '../../../core/community.ts';
import { ERASED_REASON } from '../../../core/storage/erasure.ts';
import type { Problem } from '../../../core/profile-problems.ts';
import { describeProblem, describeRecordLimit, labelOf } from './problems.ts';

interface ModerationWording {
  label: string;
  why: string[];
  remedy: string;
}

function listProblems(problems: Problem[], profile: Profile): string[] {
  const lines = problems.map((problem) => {
    const [field, text] = [labelOf(problem.path, profile), describeProblem(problem, profile)];
    return field ? msg(str`${field}: ${text}`) : text;
  });
  return [...new Set(lines)];
}

export function describeErasedArchivelet(): string {
  return msg(
    'The administrator has erased this archivelet for good, with its records and personal data. It cannot connect there again.',
  );
}

export function quoteAdministrator(reason: string): string[] {
  if (reason === ERASED_REASON) return [describeErasedArchivelet()];
  return reason ? [msg(str`The administrator wrote: “${reason}”`)] : [];
}

export function describeModeration(status: ModerationStatus, profile: Profile): ModerationWording {
  switch (status.kind) {
    case 'invalid':
      return {
        label: msg('Needs a correction'),
        why: listProblems(status.problems, profile),
        remedy: msg(
          'The portal holds this back, and copies none of its new files, until it meets the community’s standard. Edit it and publish again.',
        ),
      };
    case 'surplus':
      return {
        label: msg('Over the limit'),
        why: [describeRecordLimit(profile.maxRecords)],
        remedy: msg('It stays in this browser, and is sent once there is room.'),
      };
    case 'review':
      return {
        label: msg('Awaiting review'),
        why: [],
        remedy: msg('The administrator has yet to review this. You need do nothing.'),
      };
    case 'rejected':
      return {
        label: msg('Not accepted'),
        why: quoteAdministrator(status.reason),
        remedy: msg('You can edit it and publish again, or withdraw it.'),
      };
    case 'outdated':
      return {
        label: msg('Closed on another device'),
        why: [
          msg(
            'On another device you closed some of its files, or limited their copies. This browser never saw that, and the portal has lost the change in a restore.',
          ),
        ],
        remedy: msg(
          'Open Kepler on that device, which sends the change again. To open the files instead, withdraw this and publish it again.',
        ),
      };
    case 'erased':
      return {
        label: msg('Erased'),
        why: [msg('The administrator has erased it from the portal for good.')],
        remedy: msg(
          'It stays in this browser, but cannot be published there again. Withdraw it to stop offering it.',
        ),
      };
    case 'erased-file':
      return {
        label: msg('File refused'),
        why: [
          msg(
            'The administrator has erased one of its files for good, and the portal refuses that file from anyone.',
          ),
        ],
        remedy: msg('Remove the file and publish again, or withdraw it.'),
      };
    case 'taken-down':
      return {
        label: msg('Taken down'),
        why: quoteAdministrator(status.reason),
        remedy: msg('Only the administrator can bring it back. An edit does not.'),
      };
  }
}

export function describeVisibility({ receipts }: Store, id: string): string {
  const receipt = receipts.get(id);
  if (!receipt?.listed) return msg('Readers cannot see it.');
  if (receipt.hold?.kind === 'erased-file') return msg('Readers can find it, without that file.');
  return receipt.hold?.kind === 'outdated'
    ? msg('Readers can find it, and the files that were closed stay closed.')
    : msg('Readers still see the description from before your change.');
}

/** What an edit that has to wait does to the files that readers had. */
export function describeWaitingFiles(): string {
  return msg(
    'A file that you remove or embargo closes at once. One that you replace stays readable until the change is accepted, if the portal has a copy of it.',
  );
}

/** The way to write to whoever runs the community, if the profile gives one. */
export function contactLink({ contact }: Profile): TemplateResult | typeof nothing {
  if (!contact) return nothing;
  const address = encodeURIComponent(contact).replace('%40', '@');
  return html`<a href="mailto:${address}">${msg('Write to the administrator')}</a>`;
}

/** Why a record is held back, what to do about it, and what readers see meanwhile. */
export function moderationNotice(
  store: Store,
  record: StoredRecord,
): TemplateResult | typeof nothing {
  const status = moderationStatusOf(store, record);
  if (!status) return nothing;
  const { why, remedy } = describeModeration(status, store.profile);
  const editWaits =
    store.receipts.get(record.id)?.listed && !['outdated', 'erased-file'].includes(status.kind);
  const calm = status.kind === 'review';
  return html`<div class="notice stack tight ${calm ? '' : 'caution'}">
    <p><strong>${describeVisibility(store, record.id)}</strong></p>
    ${[...why, remedy].map((line) => html`<p>${line}</p>`)}
    ${editWaits ? html`<p>${describeWaitingFiles()}</p>` : nothing}
    ${calm || !store.profile.contact ? nothing : html`<p>${contactLink(store.profile)}</p>`}
  </div>`;
}
