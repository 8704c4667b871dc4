import { MailFault, Smtp } from '../../arc/notices/smtp.ts';
import { en } from '../../arc/messages/en.ts';
import type { DoctorSettings } from '../settings/settings.ts';
import { smtpAccountOf } from '../settings/smtp-account.ts';
import { type Finding, ok, problem } from './finding.ts';

/** It connects and logs in, and sends nothing. */
export async function checkMail(settings: DoctorSettings): Promise<Finding> {
  const account = smtpAccountOf(settings);
  if (!account) return ok('No --smtp-url is given, so mail is not checked.');
  const server = `The mail server ${account.host}, port ${account.port},`;
  try {
    await new Smtp(account).verify();
    return ok(`${server} ${account.login ? 'accepts the login' : 'answers'}.`);
  } catch (error) {
    if (!(error instanceof MailFault)) throw error;
    return problem(`${server} cannot be used (${error.message}). ${en.notices.faults[error.kind]}`);
  }
}
