import type { Person } from '../../../core/metadata/metadata.ts';
import { type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import { spokenName } from '../../messages/formats.ts';
import type { Messages } from '../../messages/en.ts';
import type { RequestContext } from '../../web/context.ts';
import { authorPath } from '../query/author-links.ts';
import { link } from './detail.ts';

const CREATORS_SHOWN = 30;

export function orcidMark(t: Messages, { name, orcid }: Person): Fragment {
  const label = t.record.orcid(name);
  return (
    orcid && html`<a class="orcid" href="https://orcid.org/${orcid}" aria-label="${label}">iD</a>`
  );
}

function placeOf({ affiliation, ror }: Person): string {
  return affiliation || (ror ? `ror.org/${ror}` : '');
}

function creatorList(context: RequestContext, creators: Person[]): Fragment {
  const places = [...new Set(creators.map(placeOf))].filter(Boolean);
  const item = (person: Person): Markup =>
    html`<li>
      ${[
        link(authorPath(context, person), spokenName(person)),
        placeOf(person) && html`<sup>${places.indexOf(placeOf(person)) + 1}</sup>`,
        orcidMark(context.t, person),
      ]}
    </li>`;
  const affiliation = (place: string): Markup => {
    const ror = creators.find((person) => person.ror && placeOf(person) === place)?.ror;
    return html`<li>${ror ? link(`https://ror.org/${ror}`, place) : place}</li>`;
  };
  return [
    creators.length > 0 &&
      html`<ul class="creators">
        ${creators.map(item)}
      </ul>`,
    places.length > 0 &&
      html`<ol class="affiliations">
        ${places.map(affiliation)}
      </ol>`,
  ];
}

export function byline(context: RequestContext, creators: Person[]): Fragment {
  const rest = creators.slice(CREATORS_SHOWN);
  return [
    creatorList(context, creators.slice(0, CREATORS_SHOWN)),
    rest.length > 0 &&
      html`<details>
        <summary>${context.t.record.moreAuthors(rest.length)}</summary>
        ${creatorList(context, rest)}
      </details>`,
  ];
}
