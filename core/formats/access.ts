// How open a record is as a whole, when each of its files has an access of its own.
import { isPdfName } from '../http/file-response.ts';
import { embargoOn, type FileEntry, NO_END, type Version } from '../record.ts';

export interface Access {
  /** `none` is for a record that has no file here. */
  level: 'open' | 'embargoed' | 'closed' | 'none';
  /** The day on which an embargo ends, and empty at every other level. */
  opens: string;
}

function accessFrom(embargo: string | undefined): Access {
  if (embargo === undefined) return { level: 'none', opens: '' };
  if (embargo === NO_END) return { level: 'closed', opens: '' };
  return { level: embargo ? 'embargoed' : 'open', opens: embargo };
}

export function accessTo(file: FileEntry, version: Version): Access {
  return accessFrom(embargoOn(file, version));
}

/** The work itself, as against its supplements: a text's PDFs, and all but those of data or software. */
export function mainFiles({ metadata: { type }, files }: Version): FileEntry[] {
  const isText = type !== 'dataset' && type !== 'software';
  const main = files.filter(({ name }) => isPdfName(name) === isText);
  return main.length > 0 ? main : files;
}

/** That of its most open main file. Open data beside an embargoed thesis is no open access. */
export function accessOf(version: Version): Access {
  const embargoes = mainFiles(version).map((file) => embargoOn(file, version));
  return accessFrom(embargoes.sort()[0]);
}

/** The info:eu-repo term, which BASE and OpenAIRE filter by. With no file, the work may be open elsewhere. */
export function accessTerm({ level }: Access): string {
  return level === 'none' ? '' : `info:eu-repo/semantics/${level}Access`;
}
