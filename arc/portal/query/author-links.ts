import type { Person } from '../../../core/metadata/metadata.ts';
import { People } from '../../people/people.ts';
import type { RequestContext } from '../../web/context.ts';
import { facetPath } from './state.ts';

export function personPath(id: string): string {
  return `/people/${encodeURIComponent(id)}`;
}

/** Where an author's name leads: to their page, or for an organisation to a search. */
export function authorPath({ authorships }: RequestContext, person: Person): string {
  const id = new People(authorships).idOf(person);
  return id ? personPath(id) : facetPath('author', person.name);
}
