import { isWebUrl } from '../../../core/identifiers.ts';
import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import { shortened } from '../../messages/formats.ts';

export function link(href: string, text: string): Fragment {
  return text && html`<a href="${href}">${text}</a>`;
}

export function addressInShort(url: string): string {
  return shortened(url.replace(/^https?:\/\//, ''), 80);
}

export function linkIfWeb(text: string): Fragment {
  return isWebUrl(text) ? link(text, addressInShort(text)) : text;
}

/** Nothing, unless there is something to say. */
export function detail(term: string, ...descriptions: Fragment[]): Fragment {
  return detailWith('', term, descriptions);
}

/** For long names and addresses, which half of a phone's screen would break. */
export function wideDetail(term: string, descriptions: Fragment[]): Fragment {
  return detailWith('wide', term, descriptions);
}

function detailWith(look: string, term: string, descriptions: Fragment[]): Fragment {
  const given = descriptions.filter(Boolean).map((each) => html`<dd>${each}</dd>`);
  return (
    given.length > 0 &&
    html`<div class="${look}">
      <dt>${term}</dt>
      ${given}
    </div>`
  );
}
