import { isMailable, type SmtpAccount } from '../../arc/notices/smtp.ts';
import { UserError } from '../../core/user-error.ts';
import { type ArcSettings, isLoopback } from './settings.ts';

const FORM =
  'Give --smtp-url as smtp://USER:PASSWORD@HOST:PORT or smtps://…, with nothing after the port. In a user or password, write / ? # % as %2F %3F %23 %25.';

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw new UserError(FORM);
  }
}

/** The mail server that the flags name, if they name one. No message repeats the URL. */
export function smtpAccountOf({
  smtpUrl,
  mailFrom: sender,
}: Pick<ArcSettings, 'smtpUrl' | 'mailFrom'>): SmtpAccount | undefined {
  if (!smtpUrl && !sender) return undefined;
  if (!smtpUrl || !sender) throw new UserError('Mail needs both --smtp-url and --mail-from.');
  if (!isMailable(sender))
    throw new UserError('Give --mail-from a bare address, such as papers@example.org.');
  const url = URL.canParse(smtpUrl) ? new URL(smtpUrl) : undefined;
  if (!url?.hostname || !/^smtps?:$/.test(url.protocol)) throw new UserError(FORM);
  if (url.pathname.length > 1 || url.search || url.hash) throw new UserError(FORM);
  const [user, pass] = [decoded(url.username), decoded(url.password)];
  if (!user !== !pass)
    throw new UserError('--smtp-url needs both a user and a password, or neither.');

  const host = url.hostname.toLowerCase().replace(/^\[|\]$/g, '');
  const given = { host, sender, ...(user && { login: { user, pass } }) };
  const port = (usual: number): number => Number(url.port || usual);
  if (url.protocol === 'smtps:') return { ...given, port: port(465), tls: 'implicit' };
  // A mail server on this machine seldom has a certificate for that name.
  if (isLoopback(host)) return { ...given, port: port(25), tls: 'none' };
  return user
    ? { ...given, port: port(587), tls: 'required' }
    : { ...given, port: port(25), tls: 'offered' };
}
