import { VERSION_1 } from './schema/version-1.ts';
import { VERSION_2 } from './schema/version-2.ts';
import { VERSION_3 } from './schema/version-3.ts';
import { VERSION_4 } from './schema/version-4.ts';
import { VERSION_5 } from './schema/version-5.ts';

/** Step N takes the catalogue from version N to N + 1. Released steps never change. */
export const MIGRATIONS = [VERSION_1, VERSION_2, VERSION_3, VERSION_4, VERSION_5];
