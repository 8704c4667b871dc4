import type { CatalogueStores } from '../catalogue/stores.ts';
import type { Dois } from './dois.ts';

/** The test service's DOIs never resolved, so they leave the pages when its account is no longer set. */
export function forgetTrials({
  database,
  dois,
  catalogue,
}: CatalogueStores & { dois: Dois }): void {
  database.transaction(() => catalogue.refresh(dois.removeTrials()));
}
