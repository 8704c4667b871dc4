import { DAY, parseTime, type Seconds } from '../time.ts';
import { OaiError } from './error.ts';
import type { Selection } from './repository.ts';

type Argument = 'identifier' | 'metadataPrefix' | 'from' | 'until' | 'set' | 'resumptionToken';

const LIST = {
  required: ['metadataPrefix'],
  optional: ['from', 'until', 'set', 'resumptionToken'],
} as const;

const VERBS = {
  Identify: { required: [], optional: [] },
  ListMetadataFormats: { required: [], optional: ['identifier'] },
  ListSets: { required: [], optional: ['resumptionToken'] },
  GetRecord: { required: ['identifier', 'metadataPrefix'], optional: [] },
  ListIdentifiers: LIST,
  ListRecords: LIST,
} as const;

export type Verb = keyof typeof VERBS;

export interface OaiRequest {
  verb: Verb;
  arguments: Partial<Record<Argument, string>>;
  selection: Selection;
}

export const MAX_QUERY_BYTES = 16 * 1024;
export const PREFIX_SYNTAX = /^[\w\-.!~*'()]+$/;
const SET_SYNTAX = /^[\w\-.!~*'()]+(:[\w\-.!~*'()]+)*$/;

function isVerb(name: string): name is Verb {
  return Object.hasOwn(VERBS, name);
}

function badArgument(message: string): never {
  throw new OaiError('badArgument', message);
}

function bound(name: string, text: string | undefined): Seconds | undefined {
  if (text === undefined) return undefined;
  return parseTime(text) ?? badArgument(`${name} must be YYYY-MM-DD or YYYY-MM-DDThh:mm:ssZ.`);
}

function parseSelection({ from, until, set }: OaiRequest['arguments']): Selection {
  const start = bound('from', from);
  let end = bound('until', until);
  if (end !== undefined && !until?.includes('T')) end += DAY - 1;
  if (start !== undefined && end !== undefined) {
    if (from?.length !== until?.length) badArgument('from and until differ in granularity.');
    if (start > end) badArgument('from is later than until.');
  }
  if (set !== undefined && !SET_SYNTAX.test(set)) badArgument('set is not a valid setSpec.');
  return { from: start, until: end, set };
}

/** Reads a query string or form body. Throws only `badVerb` and `badArgument`. */
export function parseRequest(query: string): OaiRequest {
  const parameters = new URLSearchParams(query);
  const [verb, ...extraVerbs] = parameters.getAll('verb');
  if (verb === undefined || extraVerbs.length > 0 || !isVerb(verb)) {
    throw new OaiError('badVerb', `Give one verb out of ${Object.keys(VERBS).join(', ')}.`);
  }
  parameters.delete('verb');

  const { required, optional } = VERBS[verb];
  const given: OaiRequest['arguments'] = {};
  for (const [key, value] of parameters) {
    const name = [...required, ...optional].find((allowed) => allowed === key);
    if (!name) badArgument(`${verb} does not take the argument "${key}".`);
    if (name in given) badArgument(`${name} is given more than once.`);
    if (value === '') badArgument(`${name} is empty.`);
    given[name] = value;
  }
  if (given.resumptionToken === undefined) {
    for (const name of required) if (!(name in given)) badArgument(`${verb} needs ${name}.`);
  } else if (parameters.size > 1) {
    badArgument('resumptionToken cannot be combined with other arguments.');
  }
  return { verb, arguments: given, selection: parseSelection(given) };
}
