import { Piscina } from 'piscina';
import Sqlite from '../../core/sqlite.ts';
import { messageOf } from '../../core/user-error.ts';
import { Database } from '../catalogue/database.ts';
import { type Answer, type FindTask, type RelatedTask, SearchService } from './search-service.ts';

/** `generation` rises when the search tables are made anew or a record is erased, which outdates what is in memory. */
export type Sent<Task> = Task & { generation: number };

let database: Database | undefined;
let loaded: { generation: number; service: SearchService } | undefined;

async function serve<T>(
  generation: number,
  work: (service: SearchService) => T,
): Promise<Awaited<T>> {
  try {
    if (loaded?.generation !== generation) {
      loaded = undefined;
      database?.close();
      database = new Database(Piscina.workerData as string, { readonly: true });
      loaded = { generation, service: new SearchService(database) };
    }
    return await work(loaded.service);
  } catch (error) {
    // An error of SQLite's would leave the thread without its message.
    throw error instanceof Sqlite.SqliteError ? new Error(messageOf(error)) : error;
  }
}

// Loads ahead of the first search. If it fails, that search fails too, and reports why.
serve(0, () => undefined).catch(() => undefined);

export const load = ({ generation }: Sent<object>): Promise<void> =>
  serve(generation, () => undefined);
export const find = (task: Sent<FindTask>): Promise<Answer> =>
  serve(task.generation, (service) => service.find(task));
export const related = (task: Sent<RelatedTask>): Promise<number[]> =>
  serve(task.generation, (service) => service.related(task));
