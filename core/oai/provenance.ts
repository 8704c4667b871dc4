import { element, type Fragment, type Markup, schemaLocation } from '../xml/markup.ts';

export const PROVENANCE_NAMESPACE = 'http://www.openarchives.org/OAI/2.0/provenance';

/** One step of a record's way from repository to repository. */
export interface Origin {
  baseUrl: string;
  identifier: string;
  datestamp: string;
  metadataNamespace: string;
  harvestDate: string;
  altered: boolean;
}

function describe([origin, ...earlier]: Origin[]): Fragment {
  return (
    origin &&
    element(
      'originDescription',
      { harvestDate: origin.harvestDate, altered: String(origin.altered) },
      element('baseURL', {}, origin.baseUrl),
      element('identifier', {}, origin.identifier),
      element('datestamp', {}, origin.datestamp),
      element('metadataNamespace', {}, origin.metadataNamespace),
      describe(earlier),
    )
  );
}

/** The container of the OAI provenance guidelines, from origins with the latest harvest first. */
export function writeProvenance(origins: Origin[]): Markup {
  const schema = schemaLocation(PROVENANCE_NAMESPACE, `${PROVENANCE_NAMESPACE}.xsd`);
  return element('provenance', { xmlns: PROVENANCE_NAMESPACE, ...schema }, describe(origins));
}
