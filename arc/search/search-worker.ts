import { Piscina } from 'piscina';
import { Database } from '../catalogue/database.ts';
import { Finder, type FindTask, type RelatedTask } from './finder.ts';

const finder = new Finder(new Database(Piscina.workerData as string, { readonly: true }));

export const find = (task: FindTask): ReturnType<Finder['find']> => finder.find(task);
export const related = (task: RelatedTask): number[] => finder.related(task);
