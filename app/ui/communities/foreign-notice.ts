import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { same } from '../../../core/metadata/canonical.ts';
import { type FieldKey, ownIdOf, valueAt } from '../../../core/archivelet/field-change.ts';
import { accept, overrule } from '../../../core/archivelet/placement.ts';
import type { Membership, StoredRecord } from '../../../core/archivelet/tables.ts';
import { withUnasked } from '../../../core/archivelet/unasked.ts';
import type { Profile } from '../../../core/community.ts';
import { FIELD_IDS, type Metadata, type MetadataField } from '../../../core/metadata/metadata.ts';
import type { Content } from '../../../core/record.ts';
import '../account/key-picker.ts';
import type { Archivelet } from '../state/archivelet.ts';
import { labelOf } from '../wording/problems.ts';
import { describeField } from '../wording/values.ts';
import { nameOf } from '../wording/community-names.ts';

function textOf(metadata: Metadata, key: FieldKey): string {
  const lines = ownIdOf(key)
    ? [valueAt(metadata, key) as string]
    : describeField(metadata, key as MetadataField);
  return lines.join('; ');
}

/** All that Accept would take over, in full. */
function differences(own: Content, theirs: Content, profile: Profile): TemplateResult {
  const [mine, their] = [own.metadata, withUnasked(theirs.metadata, own.metadata, profile)];
  const ownKeys = Object.keys({ ...mine.extra, ...their.extra }).map(
    (id): FieldKey => `extra.${id}`,
  );
  const keys = [...FIELD_IDS, ...ownKeys].filter(
    (key) => !same(valueAt(mine, key), valueAt(their, key)),
  );
  return html`<dl class="stack tight">
    ${keys.map(
      (key) =>
        html`<div>
          <dt><strong>${labelOf(`metadata.${key}`, profile) ?? ownIdOf(key)}</strong></dt>
          <dd dir="auto">${msg(str`There: ${textOf(their, key) || '—'}`)}</dd>
          <dd dir="auto">${msg(str`Yours: ${textOf(mine, key) || '—'}`)}</dd>
        </div>`,
    )}
  </dl>`;
}

/** A device that is not in the new community cannot learn from there that the move was its author's. */
function movedElsewhere(archivelet: Archivelet, address: string): TemplateResult {
  return html`<p>
      ${msg(str`Its page points readers to ${address}. If you have moved there on another device, choose the recovery key that you saved afterwards.`)}
    </p>
    <key-picker .archivelet=${archivelet}></key-picker>`;
}

/** Where a community shows a revision that the author has neither made nor accepted. */
export function foreignNotice(
  archivelet: Archivelet,
  { id, item: own }: StoredRecord,
  membership: Membership,
): TemplateResult | typeof nothing {
  const { store } = archivelet;
  const { foreign, item } = store.publicationsIn(membership.id).get(id) ?? {};
  if (!foreign || !item) return nothing;
  const name = nameOf(store, membership);
  const [news, effect] = item.withdrawn
    ? [
        msg(str`${name} shows a withdrawal that you did not make.`),
        msg('Accepting it withdraws the record in all your communities.'),
      ]
    : [
        msg(str`${name} shows a change that you did not make.`),
        msg(
          'Accepting it makes this the description in all your communities. Files and embargoes stay as you set them.',
        ),
      ];
  const act = (work: typeof accept): Promise<boolean> =>
    archivelet.writePublicly(() => work(store, id, membership.id));
  return html`<div class="notice caution stack">
    <p><strong>${news}</strong></p>
    ${item.withdrawn && item.movedTo ? movedElsewhere(archivelet, item.movedTo) : nothing}
    ${own.withdrawn || item.withdrawn ? nothing : differences(own.content, item.content, store.profileOf(membership.id))}
    ${own.withdrawn ? nothing : html`<p>${effect}</p>`}
    <div class="row">
      <button class="compact" @click=${() => act(overrule)}>${msg('Put mine back')}</button>
      ${own.withdrawn ? nothing : html`<button class="compact" @click=${() => act(accept)}>${msg('Accept')}</button>`}
    </div>
  </div>`;
}
