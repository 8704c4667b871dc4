import { msg } from '@lit/localize';
import type { Doubt, Draft } from '../../../core/archivelet/tables.ts';

/** Why a draft waits to be opened. Empty if it does not. */
export function describeDoubts({ doubts = [] }: Pick<Draft, 'doubts'>): string {
  const reasons: Record<Doubt, string> = {
    empty: msg('The file is empty.'),
    unreadable: msg('The PDF is damaged or needs a password.'),
    creators: msg('No author could be read from the PDF, so your name stands in.'),
    date: msg('No date could be read from the PDF, so the day it was added stands in.'),
    withdrawn: msg('This record was withdrawn from its repository.'),
    'never-public': msg('This record was not public in its repository.'),
    restored: msg('This edit comes from a backup, and the record may have changed since.'),
  };
  return doubts.map((doubt) => reasons[doubt]).join(' ');
}
