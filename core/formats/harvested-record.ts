import type { XmlElement } from '../xml/tree.ts';

/** One `record` of an OAI-PMH response, whose metadata is still XML. */
export interface HarvestedRecord {
  identifier: string;
  datestamp: string;
  deleted: boolean;
  sets: string[];
  header: XmlElement;
  /** The root of the payload, such as `oai_dc:dc`. */
  metadata: XmlElement | undefined;
  about: XmlElement[];
}
