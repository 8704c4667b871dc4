import { msg, str } from '@lit/localize';
import { FileRefused } from '../../../core/archivelet/files.ts';
import { FileHoldsKey } from '../../../core/archivelet/secrets.ts';
import { NewerRecord } from '../../../core/record-upgrade.ts';
import { messageOf } from '../../../core/user-error.ts';
import { describeMissingCode } from './missing-code.ts';
import { describeFileCount, describeFileSize, describeFileTypes } from './problems.ts';

function isFull(error: unknown): boolean {
  return error instanceof DOMException && error.name === 'QuotaExceededError';
}

export function describeNewerRecord(): string {
  return msg(
    'A newer release of Kepler wrote one of your records, and this one leaves it untouched. Accept the update when it is offered, or ask whoever runs this server.',
  );
}

export function describeFailure(error: unknown): string {
  if (error instanceof NewerRecord) return describeNewerRecord();
  const missingCode = describeMissingCode(error);
  if (missingCode) return missingCode;
  return isFull(error)
    ? msg(
        'This browser has no room left, so that change was not stored. Free some disk space, then try again.',
      )
    : msg(str`That change was not stored. Please try again. The browser said: ${messageOf(error)}`);
}

export function describeFileFailure(name: string, error: unknown): string {
  if (error instanceof FileHoldsKey) {
    return msg(
      str`“${name}” was not added, because it holds a private key that must never be published. To bring papers back from it, go to Settings.`,
    );
  }
  if (error instanceof FileRefused) {
    const { profile, reason } = error;
    const rule = {
      type: describeFileTypes(profile),
      size: describeFileSize(profile.maxFileBytes),
      count: describeFileCount(profile.maxFiles),
    }[reason];
    return msg(str`“${name}” was not added. ${rule}`);
  }
  const missingCode = describeMissingCode(error);
  if (missingCode) return missingCode;
  return isFull(error)
    ? msg(
        str`“${name}” was not added, because this browser has no room left. Free some disk space, then try again.`,
      )
    : msg(
        str`“${name}” could not be added. If it is a folder, add the files in it. The browser said: ${messageOf(error)}`,
      );
}
