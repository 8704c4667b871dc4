import type { Field } from '../../../core/community.ts';
import type { Caching } from '../../../core/vocabulary.ts';

export const FIELD_LABELS: Record<Field, string> = {
  files: 'Files',
  creators: 'Authors',
  abstract: 'Abstract',
  date: 'Date',
  subjects: 'Subjects',
  language: 'Language',
  licence: 'Licence',
  review: 'Peer review',
  venue: 'Venue',
  volume: 'Volume',
  issue: 'Issue',
  pages: 'Pages',
  publisher: 'Publisher',
  doi: 'DOI',
  arxivId: 'arXiv identifier',
  url: 'Web address',
};

export const CACHING_LABELS: Record<Caching, string> = {
  copy: 'Copy at once',
  popular: 'Copy when popular',
  link: 'Link only, never copy',
};
