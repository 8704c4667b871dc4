import type { Metadata } from '../../core/metadata/metadata.ts';
import { withBothReadings } from '../../core/pdf/hyphens.ts';
import { openFiles } from '../../core/record.ts';
import { type Copies, MAX_TEXT_CHARACTERS } from '../cache/copies.ts';
import type { ListedRecord } from '../catalogue/record.ts';
import { type SearchDocument, TEXT_FIELDS } from './fields.ts';
import { stemmedLanguages, stemTokens } from './language/stems.ts';
import { metadataWords } from './metadata-words.ts';
import { indexable, spelledOut } from '../catalogue/words.ts';

const INFLECTED = ['title', 'subjects', 'abstract', 'text'] as const;

/** Adds what a query may ask for in place of the written word: its stem, or its letters spelled out. */
function withOtherForms(document: SearchDocument, metadata: Metadata): SearchDocument {
  const { language, secondLanguage = '', title } = metadata;
  const languages = stemmedLanguages([language, secondLanguage], title);
  for (const field of TEXT_FIELDS) {
    const text = document[field];
    if (text === '') continue;
    const inflected = INFLECTED.some((each) => each === field) ? languages : [];
    const added = [...spelledOut(text), ...inflected.map((each) => stemTokens(text, each))];
    if (added.length > 0) document[field] = `${text}\n${added.join(' ')}`;
  }
  return document;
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

  /** As written, for Meilisearch. */
  plain(entry: ListedRecord): SearchDocument {
    const text = indexable(withBothReadings(this.textOf(entry)));
    return Object.assign(metadataWords(entry.content.metadata, entry.doi), { id: entry.id, text });
  }

  /** For the embedded index. */
  withForms(entry: ListedRecord): SearchDocument {
    return withOtherForms(this.plain(entry), entry.content.metadata);
  }
}
