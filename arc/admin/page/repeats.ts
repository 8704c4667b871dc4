import { createHash, hash } from 'node:crypto';
import type { Origin } from '../../staff/admin-log.ts';
import type { AdminContext } from './context.ts';

/** What a form that is sent again has in common with the first time. Nothing for one from no page. */
export function originOf(
  { form, posted, person }: AdminContext,
  body: unknown,
): Omit<Origin, 'next'> | undefined {
  if (!form.text('_page')) return undefined;
  const fields = createHash('sha256');
  // A page that Back has loaded anew has other hidden fields, and its script restores only `_page`.
  for (const name of Object.keys(body ?? {}).filter((each) => !each.startsWith('_'))) {
    fields.update(JSON.stringify([name, form.all(name)])).update(form.file(name) ?? '');
  }
  return {
    form: hash('sha256', JSON.stringify([form.text('_page'), posted, person.id]), 'base64url'),
    fields: fields.digest('base64url'),
  };
}

/** Work under one key runs one at a time, so the second of two clicks finds the first one done. */
export class KeyedQueue {
  readonly #last = new Map<string, Promise<unknown>>();

  async take<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const turn = (this.#last.get(key) ?? Promise.resolve()).then(work, work);
    this.#last.set(key, turn);
    try {
      return await turn;
    } finally {
      if (this.#last.get(key) === turn) this.#last.delete(key);
    }
  }
}
