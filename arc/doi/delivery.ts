import { recordPath } from '../catalogue/keys.ts';
import { addressKey } from '../catalogue/works.ts';
import type { CatalogueStores } from '../catalogue/stores.ts';
import { type Change, type DataciteClient, DataciteFault, type Held } from './datacite-client.ts';
import type { DoiRow, Dois } from './dois.ts';
import type { Planner } from './planner.ts';

export interface DeliveryDeps extends CatalogueStores {
  dois: Dois;
  client: DataciteClient;
  planner: Planner;
}

function resolves(held: Held | undefined): boolean {
  return held !== undefined && held.state !== 'draft';
}

/** Whether it leads to this record, at any address that the community has had. */
function isOurs({ repositories }: CatalogueStores, key: string, { url }: Held): boolean {
  const path = recordPath(key);
  if (!url.endsWith(path) || !URL.canParse(url)) return false;
  return repositories.ownAddresses().includes(addressKey(`${url.slice(0, -path.length)}/oai`));
}

function eventFor(hidden: boolean, held: Held | undefined): Change['event'] {
  if (!hidden) return held?.state === 'findable' ? undefined : 'publish';
  if (!resolves(held)) return 'register';
  return held?.state === 'findable' ? 'hide' : undefined;
}

/** From here on the DOI is on the record's page, and a withdrawal leaves its citation there. */
function noteRegistered({ database, dois, catalogue }: DeliveryDeps, key: string): void {
  const row = dois.find(key);
  if (!row || row.stage === 'registered') return;
  database.transaction(() => {
    dois.assign({ ...row, stage: 'registered' });
    catalogue.refresh([key]);
  });
}

/** Brings one DOI at DataCite into line with its record. Throws a `DataciteFault` if that fails. */
export async function deliver(deps: DeliveryDeps, { key, doi }: DoiRow): Promise<void> {
  const { database, dois, client, planner } = deps;
  // Asked every time: an answer may have been lost, or someone may have changed the DOI at DataCite.
  const held = await client.get(doi);
  const isForeign = held !== undefined && !isOurs(deps, key, held);
  if (!isForeign && resolves(held)) noteRegistered(deps, key);

  // Planned only now, and sent with no wait in between, since the record may have changed meanwhile.
  const plan = database.transaction(() => planner.plan(key));
  if (plan?.row.doi !== doi) return;
  const { row, deposit, mayCreate } = plan;
  if (row.stage !== 'registered' && !mayCreate) {
    if (held && !isForeign) await client.delete(doi);
    return database.transaction(() => planner.drop(row));
  }
  if (isForeign) throw new DataciteFault('foreign', held.url);
  database.transaction(() => {
    if (row.stage === 'new') dois.assign({ ...row, stage: 'sent' });
    dois.noteSending(key);
  });
  const { url, xml, hidden, digest } = deposit;
  const event = eventFor(hidden, held);
  const answer = await client.put(doi, { url, xml, event }).catch(async (error: unknown) => {
    // A description that DataCite refuses must not keep the former one in public.
    const refused = error instanceof DataciteFault && error.kind === 'refused';
    if (refused && event === 'hide') await client.put(doi, { event });
    throw error;
  });
  if (resolves(answer)) noteRegistered(deps, key);
  // An event that is impossible raises no error.
  if (answer.state !== (hidden ? 'registered' : 'findable'))
    throw new DataciteFault('state', answer.state);
  dois.noteSent(key, digest);
}
