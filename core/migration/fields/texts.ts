import type { Stated } from '../../bibliography/entry.ts';
import type { Values } from '../../bibliography/values.ts';
import { Elements } from '../../formats/dublin-core/elements.ts';
import { readTexts } from '../../formats/dublin-core/texts.ts';
import { normaliseLanguage } from '../../normalise/language.ts';
import { withoutMarkup } from '../../normalise/text.ts';
import { withoutEmails } from '../../bibliography/privacy.ts';
import type { Field } from './field.ts';

/** A shorter description is a note, such as "Includes bibliographical references". */
const SHORTEST_ABSTRACT = 80;

function mayBeAbstract({ value }: Field): boolean {
  return value.length >= SHORTEST_ABSTRACT && withoutEmails(value) === value;
}

/** Titles and abstracts, in one language or two. */
export function textsIn(values: Values, language: string): Stated {
  const titles: Field[] = values.peek(['title', 'otherTitle']);
  const stated: Field[] = values.peek(['abstract']);
  const abstracts = stated.length > 0 ? stated : values.peek(['description']).filter(mayBeAbstract);
  const tagged = (name: string, fields: Field[]): [string, string, string][] =>
    fields.map(({ value, language: tag = '' }) => [name, value, tag]);
  const elements = new Elements([...tagged('title', titles), ...tagged('description', abstracts)]);
  const texts = readTexts(elements, language);
  const used = (name: string, fields: Field[]): Field[] =>
    fields.filter((_, place) => elements.all(name)[place]?.used);
  const taken = new Set(values.take(used('title', titles)));
  values.take(titles.filter(({ value }) => taken.has(value)));

  // Further abstracts in the same language are the paragraphs of one.
  const chosen = used('description', abstracts);
  const main = chosen.find(({ value }) => withoutMarkup(value) !== texts.secondAbstract);
  const isPart = (one: Field): boolean =>
    one === main || (!chosen.includes(one) && one.language === main?.language);
  const parts = [...new Set(values.take(stated.filter(isPart)))];
  values.take(chosen);
  if (parts.length > 1) texts.abstract = parts.map(withoutMarkup).join('\n\n');

  // Where the work's language is unknown, a tag on the other title alone marks a translation.
  const isTagged = (one: Field): boolean => normaliseLanguage(one.language ?? '') !== '';
  const isUntagged = !language && !titles.slice(0, 1).some(isTagged);
  const translated: Field | undefined =
    values.peek(['translatedTitle'])[0] ?? (isUntagged ? titles.find(isTagged) : undefined);
  if (translated && !texts.secondTitle) {
    texts.secondTitle = withoutMarkup(values.take([translated]).join());
    texts.secondLanguage ||= normaliseLanguage(translated.language ?? '');
  }
  const subtitle = withoutMarkup(values.first(['subtitle']));
  if (!texts.title.includes(subtitle)) texts.title += `${texts.title && ': '}${subtitle}`;
  return texts;
}
