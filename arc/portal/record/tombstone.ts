import { formatDay } from '../../../core/time.ts';
import { xml as html } from '../../../core/xml/markup.ts';
import { parseKey } from '../../catalogue/keys.ts';
import { messagePage, missingPage, type Page } from '../layout.ts';
import type { Visit } from '../visit.ts';
import { dateInWords } from '../wording/formats.ts';

/** For a key that has no listing. A tombstone repeats nothing of what was withdrawn. */
export function absentPage(visit: Visit, key: string): Page {
  const { t, catalogue } = visit;
  const entry = catalogue.byKey(parseKey(key).key);
  if (!entry?.item.withdrawn) return missingPage(visit);
  const hint = t.trouble.withdrawnHint(dateInWords(t, formatDay(entry.datestamp)));
  return messagePage(
    410,
    t.trouble.withdrawn,
    hint,
    html`<a class="button" href="/">${t.trouble.home}</a>`,
  );
}
