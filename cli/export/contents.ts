// The tag files that let a person find their way in a bag: a page, and two tables.
import Papa from 'papaparse';
import { guarded } from '../../core/bibliography/table/text-cells.ts';
import { RECORD_FILE } from '../../core/folder/record-file.ts';
import { formatSize } from '../../core/text/size.ts';
import { formatDay } from '../../core/time.ts';
import { type Markup, xml as html } from '../../core/xml/markup.ts';
import { type Bag, PAYLOAD } from './bag.ts';
import type { OwnRecord } from './own-records.ts';
import { ABSENCES, type ExportedFile, type RecordFolder } from './record-folder.ts';
import { RECORDS_FILE, STATES } from './states.ts';

const [PAGE, RECORDS, FILES] = ['index.html', RECORDS_FILE, 'files.csv'];
const RECORD_HEADINGS =
  'Key,Title,Authors,Date,Type,DOI,State,Versions,Depositor,Archivelet,Deposited,Folder,Notes,id';
const FILE_HEADINGS = 'Key,Title,Version,Name,Bytes,SHA-256,Access,Path,Not included because';

const STYLES = `:root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif; }
body { max-width: 50rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1, h2 { font-family: Georgia, serif; line-height: 1.25; }
h2 { font-size: 1.2rem; margin: 0; }
article { border-top: 1px solid #8886; padding: 1rem 0; }
p, ul { margin: 0.3rem 0; }
mark { padding: 0 0.3em; border-radius: 0.2em; }`;

/** Authors' text is guarded against a spreadsheet. Days, numbers and hashes stay plain, for scripts. */
function row(cells: (string | number)[]): string {
  const shown = cells.map(String).map((cell) => (/^\w[\w-]*$/.test(cell) ? cell : guarded(cell)));
  return `${Papa.unparse([shown])}\r\n`;
}

function link(folder: string, path: string, text: string): Markup {
  const href = [PAYLOAD, folder, ...path.split('/')].map(encodeURIComponent).join('/');
  return html`<a href="${href}">${text}</a>`;
}

function fileItem(folder: string, versions: number, exported: ExportedFile): Markup {
  const { file, version, access, path, absence } = exported;
  const closed = access === 'closed' ? 'Closed' : `Closed until ${access}`;
  return html`<li>
    ${absence ? file.name : link(folder, path, file.name)}
    (${formatSize(file.size)}${versions > 1 && `, version ${version}`})
    ${access !== 'open' && html`<mark>${closed}</mark>`}
    ${absence && html`<em>Not included. ${ABSENCES[absence]}.</em>`}
  </li>`;
}

/** Lists each record as it is added, so that none is kept in memory. */
export class Contents {
  readonly #bag: Bag;

  constructor(bag: Bag, community: string, day: string) {
    this.#bag = bag;
    // Without the byte-order mark, Excel takes UTF-8 for the machine's own encoding.
    bag.append(RECORDS, `\ufeff${RECORD_HEADINGS}\r\n`);
    bag.append(FILES, `\ufeff${FILE_HEADINGS}\r\n`);
    const head = html`<meta charset="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>${community}</title>`;
    const heading = html`<h1>${community}</h1>
      <p>Every record as it was on ${day}. <a href="README.txt">About this export</a></p>`;
    const styles = `<style>\n${STYLES}\n</style>`;
    bag.append(
      PAGE,
      `<!doctype html>\n<html lang="en">\n${head.text}\n${styles}\n${heading.text}\n`,
    );
  }

  add(record: OwnRecord, { name, files }: RecordFolder): void {
    const { key, title, state, content, depositor, notes } = record;
    const { creators = [], date = '', type = '', doi = '', abstract } = content?.metadata ?? {};
    const authors = creators.map((person) => person.name).join('; ');
    const versions = content ? content.earlier.length + 1 : 0;
    const deposited = formatDay(record.deposited);
    const work = [key, title, authors, date, type, doi, STATES[state], versions];
    const deposit = [depositor.name, depositor.id, deposited, name && `${PAYLOAD}/${name}`];
    this.#bag.append(RECORDS, row([...work, ...deposit, notes.join(' '), record.id]));
    const fileRows = files.map(({ file, version, access, path, absence }) => {
      const place = absence ? ['', ABSENCES[absence]] : [`${PAYLOAD}/${name}/${path}`, ''];
      return row([key, title, version, file.name, file.size, file.sha256, access, ...place]);
    });
    this.#bag.append(FILES, fileRows.join(''));
    const latestFirst = files.toSorted((a, b) => b.version - a.version);
    const entry = html`<article id="${key}${record.isEdit && '-edit'}">
      <h2 dir="auto">${title || key}</h2>
      ${content && html`<p dir="auto">${[authors, date, doi].filter(Boolean).join(' · ')}</p>`}
      ${state !== 'published' && html`<p><mark>Not public: ${STATES[state]}</mark></p>`}
      ${notes.map((note) => html`<p>${note}</p>`)}
      ${
        abstract &&
        html`<details>
          <summary>Abstract</summary>
          <p dir="auto">${abstract}</p>
        </details>`
      }
      ${
        files.length > 0 &&
        html`<ul>
          ${latestFirst.map((file) => fileItem(name, versions, file))}
        </ul>`
      }
      <p>
        <small
          >Deposited by ${depositor.name} on ${deposited}.
          ${name && link(name, RECORD_FILE, 'Full description')}</small
        >
      </p>
    </article>`;
    this.#bag.append(PAGE, `${entry.text}\n`);
  }
}
