import type { Metadata } from '../../core/metadata/metadata.ts';
import { withBothReadings } from '../../core/pdf/hyphens.ts';
import { openFiles } from '../../core/record.ts';
import { type Copies, MAX_TEXT_CHARACTERS } from '../cache/copies.ts';
import type { ListedRecord } from '../catalogue/record.ts';
import { type SearchDocument, TEXT_FIELDS, type TextField } from './fields.ts';
import { stemmedLanguages, stemTokens } from './language/stems.ts';
import { metadataWords } from './metadata-words.ts';
import { indexable, spelledOut } from '../catalogue/words.ts';

const INFLECTED = new Set<TextField>(['title', 'subjects', 'abstract', 'text']);

/**
 * A record's row in the embedded index. Each field also gets what a query may ask for in place of the
 * written word: its stem, or its letters spelled out.
 */
export function wordsRow(words: Record<TextField, string>, metadata: Metadata): string[] {
  const { language, secondLanguage = '', title } = metadata;
  const languages = stemmedLanguages([language, secondLanguage], title);
  return TEXT_FIELDS.map((field) => {
    const text = words[field];
    const added = spelledOut(text);
    if (text !== '' && INFLECTED.has(field))
      for (const each of languages) added.push(stemTokens(text, each));
    return added.length > 0 ? `${text}\n${added.join(' ')}` : text;
  });
}

/** What the engines hold for a record. */
export class SearchDocuments {
  readonly #copies: Copies;

  constructor(copies: Copies) {
    this.#copies = copies;
  }

  /** The text of a record's cached PDFs, with the marks of `core/pdf/hyphens.ts`. */
  textOf({ id, content }: ListedRecord): string {
    return openFiles(content)
      .map(({ sha256 }) => this.#copies.textFor(id, sha256))
      .filter(Boolean)
      .join('\n')
      .slice(0, MAX_TEXT_CHARACTERS);
  }

  /** The words as they are written. */
  plain(entry: ListedRecord): SearchDocument {
    const text = indexable(withBothReadings(this.textOf(entry)));
    return Object.assign(metadataWords(entry.content.metadata, entry.doi), { id: entry.id, text });
  }
}
