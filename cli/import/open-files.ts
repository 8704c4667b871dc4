import { UserError } from '../../core/user-error.ts';
import { writeWhole } from '../system/durable-files.ts';
import { counted, printable } from '../publish/wording.ts';
import { awaitsOpening, nameOf, openWaiting } from './access.ts';
import { existingFolder, foldersById, readFolder, recordText } from './record-folders.ts';
import { withState } from './workplace.ts';

/** Opens the files that an import closed only because their source states no access. */
export async function openFiles(folder: string, { dryRun }: { dryRun?: boolean }): Promise<void> {
  const root = existingFolder(folder);
  let opened = 0;
  await withState(root, (state) => {
    for (const [id, name] of foldersById(root)) {
      const memory = state.memoryOf(id);
      if (!memory?.files.some(({ unstated }) => unstated)) continue;
      try {
        const found = readFolder(root, name);
        if (!found || found.given.withdrawn) continue;
        const waiting = memory.files.filter(
          (file) => awaitsOpening(found.json, file) && found.files.includes(nameOf(file) ?? ''),
        );
        for (const file of waiting) {
          openWaiting(found.json, file);
          console.log(printable(`${name}/${nameOf(file)}`));
        }
        opened += waiting.length;
        if (dryRun || waiting.length === 0) continue;
        writeWhole(found.path, recordText(found.json));
        state.remember(id, memory);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        console.error(printable(`${name} is left as it is. ${error.message}`));
        process.exitCode = 1;
      }
    }
  });
  const done = `${counted(opened, 'file')} ${dryRun ? 'would be opened' : 'opened'}.`;
  console.log(`${done} What the source restricts or hides stays closed.`);
}
