// Temporary files carry their process's id, so that the next run can remove what a kill has left.
import { lstatSync, readdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** Removes this user's entries named `STEM.PID.tmp…` whose process has ended. */
export function removeLeftovers(folder: string, stem: string): void {
  try {
    for (const name of readdirSync(folder).filter((each) => each.startsWith(`${stem}.`))) {
      const [, pid] = /^\.(\d+)\.tmp\w*$/.exec(name.slice(stem.length)) ?? [];
      const path = join(folder, name);
      if (!pid || !hasEnded(Number(pid))) continue;
      if (lstatSync(path).uid === (process.getuid?.() ?? 0)) rmSync(path, { recursive: true });
    }
  } catch {
    // The work goes on in a folder that cannot be listed, or that another run is clearing.
  }
}

/** Where this process prepares what is to become `path`. Killed runs' drafts of it are removed. */
export function freshDraft(path: string): string {
  const draft = `${path}.${process.pid}.tmp`;
  removeLeftovers(dirname(path), basename(path));
  // In a container every run may have the same id.
  rmSync(draft, { force: true });
  return draft;
}
