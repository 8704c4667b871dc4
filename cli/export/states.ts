// The table of records in a bag, as far as an import reads it too.
export const RECORDS_FILE = 'records.csv';

export const STATES = {
  published: 'published',
  review: 'awaiting review',
  rejected: 'rejected',
  invalid: 'held back by the profile',
  outdated: 'held back',
  'taken-down': 'taken down',
  blocked: 'blocked',
  withdrawn: 'withdrawn by its author',
} as const;
export type State = keyof typeof STATES;
