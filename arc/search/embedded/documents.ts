import type { Metadata } from '../../../core/metadata/metadata.ts';
import type { Records } from '../../catalogue/records.ts';
import { wordsOf } from '../../catalogue/words.ts';

/** How much of an abstract, and how many authors, are read for each of the best hits. */
const OPENING = 4000;
const AUTHORS = 50;

/** A record's words in their order, which the index does not give back. */
export interface Document {
  id: number;
  /** As it is written. */
  heading: string;
  title: string[];
  abstract: string[];
  subjects: string[];
  authors: string[][];
}

function documentOf(id: number, metadata: Metadata): Document {
  const { title, secondTitle = '', abstract, secondAbstract = '', subjects, creators } = metadata;
  return {
    id,
    heading: title,
    title: wordsOf(`${title}\n${secondTitle}`),
    abstract: wordsOf(`${abstract.slice(0, OPENING)}\n${secondAbstract.slice(0, OPENING)}`),
    subjects: wordsOf(subjects.join('\n').slice(0, OPENING)),
    authors: creators.slice(0, AUTHORS).map(({ name }) => wordsOf(name)),
  };
}

export type ReadDocuments = (ids: number[]) => Document[];

/** For one search. It reads each record once, and gives nothing of a hidden one. */
export function documentReader(records: Records): ReadDocuments {
  const read = new Map<number, Document[]>();
  return (ids) =>
    ids.flatMap((id) => {
      const documents =
        read.get(id) ?? records.listed([id]).map((r) => documentOf(id, r.content.metadata));
      read.set(id, documents);
      return documents;
    });
}

export function vocabularyOf(documents: Document[]): Set<string> {
  const heads = documents.flatMap(({ title, authors, subjects }) => [title, ...authors, subjects]);
  return new Set([...heads, ...documents.map(({ abstract }) => abstract)].flat());
}
