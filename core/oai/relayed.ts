import { publicContent } from '../public-content.ts';
import { withoutSeal } from '../record.ts';
import type { Repository, StampedItem } from './repository.ts';

/** What the community lets an archivelet's endpoint say. It comes with each relayed request. */
export interface Disclosure {
  /** The community's contact. It stands in for the author's email address, which is private. */
  contact: string;
  /** The own fields that readers may see. Absent in Arc's requests, which get them all. */
  ownFields?: string[];
}

/** An archivelet's repository as it appears through the relay. */
export function relayed(repository: Repository, { contact, ownFields }: Disclosure): Repository {
  const shown = (stamped: StampedItem): StampedItem => {
    if (!ownFields) return stamped;
    const item = withoutSeal(stamped.item);
    if (item.withdrawn) return { ...stamped, item };
    return { ...stamped, item: { ...item, content: publicContent(item.content, ownFields) } };
  };
  return {
    describe: async () => ({ ...(await repository.describe()), adminEmail: contact }),
    async item(id) {
      const stamped = await repository.item(id);
      return stamped && shown(stamped);
    },
    items: async (...query) => (await repository.items(...query)).map(shown),
    count: (selection) => repository.count(selection),
  };
}
