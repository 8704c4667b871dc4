import { RULED_FIELDS, standInFor } from '../../../core/community.ts';
import { otherDoi } from '../../../core/doi.ts';
import { doiUrl, isWebUrl } from '../../../core/identifiers.ts';
import { inWords } from '../../../core/metadata/in-words.ts';
import { isPartialDate } from '../../../core/time.ts';
import { type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import { recordPath, versionKey } from '../../catalogue/keys.ts';
import type { Source } from '../../catalogue/sources.ts';
import type { RequestContext } from '../../web/context.ts';
import { dateInWords, figure, shortened } from '../../messages/formats.ts';
import { type Listing, sourcePath } from '../listing.ts';
import { availabilityPart } from '../presence/availability.ts';
import { detail, link, linkIfWeb, wideDetail } from './detail.ts';
import { fieldDetails } from './field-details.ts';

const MAX_ORIGINAL_VALUES = 20;

function versions({ t }: RequestContext, { entry, number, versions: all }: Listing): Fragment[] {
  const items = all.map(({ metadata }, index) => {
    const name = t.record.version(index + 1);
    const path = recordPath(versionKey(entry.key, index + 1));
    return html`${index + 1 === number ? html`<strong>${name}</strong>` : link(path, name)}
      <span class="muted">${metadata.date}</span>`;
  });
  return all.length > 1 ? items.toReversed() : [];
}

function registeredDoi({ t }: RequestContext, { entry: { doi }, metadata }: Listing): Fragment {
  if (!doi) return undefined;
  const term = otherDoi(metadata, doi) ? t.doi.ofThisCopy : t.field('doi');
  return wideDetail(term, [link(doiUrl(doi), doi)]);
}

/** The community's own fields. The catalogue has left out those that it has dropped or hidden. */
function extraDetails({ t, site }: RequestContext, { metadata }: Listing): Fragment {
  return site.extraFields.map(({ id, label, kind }) => {
    const value = metadata.extra?.[id] ?? '';
    const isListedAlready =
      value &&
      RULED_FIELDS.some(
        (field) =>
          field !== 'files' &&
          inWords(metadata, field) === value &&
          standInFor(site, field)?.id === id,
      );
    if (isListedAlready) return undefined;
    return detail(
      label,
      kind === 'date' && isPartialDate(value) ? dateInWords(t, value) : linkIfWeb(value),
    );
  });
}

/** Even a record that names no address can be seen at its source. */
function originalRecord({ baseUrl }: Source, identifier: string): Fragment {
  if (!baseUrl || !isWebUrl(baseUrl)) return identifier;
  const url = new URL(baseUrl);
  const request = { verb: 'GetRecord', metadataPrefix: 'oai_dc', identifier };
  for (const [name, value] of Object.entries(request)) url.searchParams.set(name, value);
  return html`<a href="${url.href}" rel="nofollow">${identifier}</a>`;
}

function readCount({ t, counter, usage }: RequestContext, record: number): string {
  const [all, unfiltered] = [counter.readsOf(record), usage.unfilteredOf(record)];
  return unfiltered > 0 ? t.usage.withUnfiltered(all, unfiltered) : figure(all);
}

function origin(context: RequestContext, listing: Listing): Fragment {
  const { entry, source, files } = listing;
  const { t, records, sources } = context;
  const home = link(sourcePath(source), source.name);
  const twins = records
    .ofWork(entry)
    .filter(({ id }) => id !== entry.id)
    .map((twin) => link(recordPath(twin.key), sources.find(twin.source)?.name ?? ''));
  return [
    entry.local
      ? detail(t.browse.archivelet, home, availabilityPart(context, 'presence', listing))
      : [
          detail(t.record.harvestedFrom, home),
          detail(t.record.identifier, originalRecord(source, entry.identifier)),
        ],
    detail(t.record.alsoIn, ...twins),
    files.length > 0 && detail(t.record.readCount, readCount(context, entry.id)),
  ];
}

export function details(context: RequestContext, listing: Listing): Markup {
  const { t } = context;
  const { metadata, entry } = listing;
  const dublinCore = context.originals.of(entry)?.dublinCore ?? [];
  const original = (element: string): Fragment[] =>
    dublinCore
      .filter(([name, text]) => name === element && !text.startsWith('info:'))
      .slice(0, MAX_ORIGINAL_VALUES)
      .map(([, text]) => linkIfWeb(shortened(text.trim(), 500)));
  // Silence about rights means "reserved" only where the author was asked.
  const rights = entry.local ? [t.record.allRights] : original('rights');
  return html`<aside class="details" aria-label="${t.record.about}">
    <dl>
      ${[
        fieldDetails(t, { ...metadata, doi: otherDoi(metadata, entry.doi) }),
        registeredDoi(context, listing),
        !metadata.contributors && detail(t.field('contributors'), ...original('contributor')),
        !metadata.licence && detail(t.record.rights, ...rights),
        extraDetails(context, listing),
        detail(t.record.versions, ...versions(context, listing)),
      ]}
    </dl>
    <dl>${origin(context, listing)}</dl>
  </aside>`;
}
