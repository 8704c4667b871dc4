import { msg } from '@lit/localize';
import type { Metadata, MetadataField } from '../../../core/record.ts';
import type { CopyFault } from '../../../core/tunnel/receipts.ts';
import type { Caching, DocumentType, ReviewStatus } from '../../../core/vocabulary.ts';

export function titleOf({ title }: Metadata): string {
  return title.trim() || msg('Unnamed draft');
}

export function fieldLabels(): Record<MetadataField | 'files' | 'embargo' | 'caching', string> {
  return {
    title: msg('Title'),
    creators: msg('Authors'),
    abstract: msg('Abstract'),
    date: msg('Date'),
    subjects: msg('Subjects'),
    type: msg('Type'),
    language: msg('Language'),
    licence: msg('Licence'),
    review: msg('Review status'),
    venue: msg('Venue'),
    volume: msg('Volume'),
    issue: msg('Issue'),
    pages: msg('Pages'),
    publisher: msg('Publisher'),
    doi: msg('DOI'),
    arxivId: msg('arXiv id'),
    url: msg('URL'),
    files: msg('Files'),
    embargo: msg('Embargo until'),
    caching: msg('Copies of these files'),
  };
}

export function typeLabels(): Record<DocumentType, string> {
  return {
    article: msg('Article'),
    preprint: msg('Preprint'),
    conferenceObject: msg('Conference paper'),
    book: msg('Book'),
    bookPart: msg('Book chapter'),
    thesis: msg('Thesis'),
    report: msg('Report'),
    lecture: msg('Talk or poster'),
    dataset: msg('Dataset'),
    software: msg('Software'),
    other: msg('Other'),
  };
}

export function reviewLabels(): Record<ReviewStatus, string> {
  return {
    preprint: msg('Not yet peer reviewed'),
    accepted: msg('Accepted after peer review'),
    published: msg('Publisher’s version'),
  };
}

export function cachingLabels(): Record<Caching, string> {
  return {
    copy: msg('Copy before I go offline'),
    popular: msg('Copy when popular'),
    link: msg('Link only'),
  };
}

export function cachingEffects(): Record<Caching, string> {
  return {
    copy: msg(
      'The portal copies each file as soon as you publish it, so readers can always get it.',
    ),
    popular: msg(
      'The portal copies a file once it is read often. Until then, readers can get it only while Kepler is open here.',
    ),
    link: msg(
      'The portal keeps the description and never the file. Readers can get it only while Kepler is open here.',
    ),
  };
}

export function copyFaults(): Record<CopyFault, string> {
  return {
    quota: msg(
      'Your share of the portal’s storage is used up. Withdraw something, or ask its administrator for more.',
    ),
    budget: msg('The portal’s storage is used up. Its administrator can make more room.'),
    disk: msg('The portal’s disk is full or failing. Please tell its administrator.'),
    mismatch: msg(
      'The file arrived damaged. Edit the record, remove the file and attach it again.',
    ),
    unreadable: msg(
      'This browser cannot read the file. Edit the record, remove the file and attach it again.',
    ),
    missing: msg('This browser no longer has the file. Add it again to restore it.'),
  };
}
