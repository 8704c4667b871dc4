import type { Work } from './manifest.ts';

export const README_NAME = 'README.txt';

/** Short, since Windows still limits the length of a whole path. */
const TITLE_LENGTH = 40;
/** The longest name that common file systems take is 255 bytes, and a number may yet be added. */
const NAME_BYTES = 240;

/** A name that Windows, macOS and Linux can all unpack. */
function portable(name: string): string {
  const characters = Array.from(
    name
      .toWellFormed()
      .normalize()
      .replace(/[<>:"/\\|?*\p{Cc}]|[. ]$/gu, '_')
      .replace(/^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/i, '_'),
  );
  while (new TextEncoder().encode(characters.join('')).length > NAME_BYTES) {
    characters.splice(characters.length >> 1, 1);
  }
  return characters.join('');
}

function folderOf({ id, title, standing }: Work): string {
  const words = Array.from(title.trim()).slice(0, TITLE_LENGTH).join('');
  return `${standing}/${portable(`${words} (${id.slice(-8)})`.trim())}`;
}

/** A path for each of `hashes`. Bytes that several works share lie with the first of them. */
export function pathsFor(works: Work[], hashes: ReadonlySet<string>): Map<string, string> {
  const paths = new Map<string, string>();
  // Most disks ignore letter case.
  const taken = new Set<string>();
  for (const work of works) {
    for (const { sha256, name } of work.files) {
      if (paths.has(sha256) || !hashes.has(sha256)) continue;
      const [folder, file] = [folderOf(work), portable(name)];
      let path = `${folder}/${file}`;
      for (let number = 2; taken.has(path.toLowerCase()); number++) {
        path = `${folder}/${file.replace(/(?=\.\w+$)|$/, ` (${number})`)}`;
      }
      taken.add(path.toLowerCase());
      paths.set(sha256, path);
    }
  }
  return paths;
}
