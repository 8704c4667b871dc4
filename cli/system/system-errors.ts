const ADVICE: [codes: RegExp, advice: string][] = [
  [/^(ENOSPC|EDQUOT|SQLITE_FULL|SQLITE_IOERR_SHMSIZE)/, 'The disk is full: make room on it.'],
  [/^EROFS/, 'The disk is read-only: mount it for writing.'],
  [
    /^(EACCES|EPERM|SQLITE_(READONLY|CANTOPEN|PERM))/,
    'Check that the disk can be written to, and that this is the user that runs the server.',
  ],
  [/^(EIO|EFBIG|SQLITE_IOERR)/, 'Check the disk, and the room on it.'],
  [
    /^SQLITE_(CORRUPT|NOTADB|ERROR no such (table|index))/,
    'The database is damaged. Unless "kepler doctor" says that the server can rebuild that part, restore a backup with "kepler restore BACKUP --replace".',
  ],
  [/^SQLITE_(BUSY|LOCKED|PROTOCOL)/, 'Another program is holding the database: try again.'],
];

/** What to do about a refusal by the system or by SQLite. Undefined for any other error. */
export function adviceOn(error: unknown): string | undefined {
  const code =
    error instanceof Error && 'code' in error ? `${String(error.code)} ${error.message}` : '';
  return ADVICE.find(([codes]) => codes.test(code))?.[1];
}

/** The message for an error that is no fault in the program, and so needs no stack trace. */
export function explainSystemError(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const advice = adviceOn(error);
  if ('syscall' in error) return advice ? `${error.message}. ${advice}` : error.message;
  return advice && `SQLite cannot use the data folder (${error.message}). ${advice}`;
}
