import { createTransport, type Transporter } from 'nodemailer';
import { messageOf } from '../../core/user-error.ts';
import { shortened } from '../messages/formats.ts';

const PATIENCE_MS = 30_000;
const MAX_REASON = 300;

export interface SmtpAccount {
  host: string;
  port: number;
  /** `required` and `offered` are STARTTLS. The second sends in the clear where there is none. */
  tls: 'implicit' | 'required' | 'offered' | 'none';
  login?: { user: string; pass: string };
  sender: string;
}

export interface Message {
  to: { name: string; address: string };
  subject: string;
  text: string;
  /** The address that ends such mail, with one POST (RFC 8058). */
  unsubscribe: string;
}

/** The first two are about one mail. The others say nothing of it, so the whole queue waits. */
export type FaultKind = 'refused' | 'deferred' | 'login' | 'tls' | 'sender' | 'unreachable';

export class MailFault extends Error {
  readonly kind: FaultKind;

  constructor(kind: FaultKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

/** One plain address, with nothing that a header could read as a name, a comment or a second one. */
export function isMailable(address: string): boolean {
  return /^[^\s\p{C}@<>()[\]\\,;:"]+@[\p{L}\p{N}-]+(\.[\p{L}\p{N}-]+)*$/u.test(address);
}

/** A user's text on one line, with no control character and nothing that reorders what follows. */
export function oneLine(text: string, length = 300): string {
  const plain = text.replace(/[\p{Cc}\p{Cs}]/gu, ' ').replace(/[\u202a-\u202e\u2066-\u2069]/g, '');
  return shortened(plain.trim(), length);
}

/** A mail program would decode `=?…?=` in a header, into any text at all. */
function headerText(text: string): string {
  return oneLine(text, 200).replaceAll('=?', '= ?');
}

function kindOf(error: unknown): FaultKind {
  const { code, command, responseCode } = error as Record<string, unknown>;
  if (code === 'EAUTH' || responseCode === 530) return 'login';
  if (code === 'ETLS' || /certificate|SSL|TLS/.test(code === 'ESOCKET' ? messageOf(error) : ''))
    return 'tls';
  if (command === 'MAIL FROM') return 'sender';
  if (code !== 'EENVELOPE' && code !== 'EMESSAGE') return 'unreachable';
  // 421 closes the service, at whichever step it comes.
  if (responseCode === 421) return 'unreachable';
  return Number(responseCode) < 500 ? 'deferred' : 'refused';
}

/** The mail server. Whatever fails here is a `MailFault`, which never holds the password. */
export class Smtp {
  readonly #account: SmtpAccount;
  readonly #transport: Transporter;

  constructor(account: SmtpAccount) {
    const { host, port, tls, login } = account;
    this.#account = account;
    this.#transport = createTransport({
      host,
      port,
      auth: login,
      secure: tls === 'implicit',
      requireTLS: tls === 'required',
      ignoreTLS: tls === 'none',
      connectionTimeout: PATIENCE_MS,
      greetingTimeout: PATIENCE_MS,
      socketTimeout: 4 * PATIENCE_MS,
      disableFileAccess: true,
      disableUrlAccess: true,
    });
  }

  /** Connects and logs in, and sends nothing. */
  async verify(): Promise<void> {
    await this.#transport.verify().catch((error: unknown) => this.#fail(error));
  }

  async send(
    { to, subject, text, unsubscribe }: Message,
    from: { name: string; replyTo: string },
    signal?: AbortSignal,
  ): Promise<void> {
    if (!isMailable(to.address)) throw new MailFault('refused', 'This is no address for mail.');
    await this.#transport
      .sendMail({
        from: { name: headerText(from.name), address: this.#account.sender },
        to: { name: headerText(to.name), address: to.address },
        replyTo: isMailable(from.replyTo) ? from.replyTo : undefined,
        subject: headerText(subject),
        text,
        list: { unsubscribe },
        headers: {
          'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
          // Keeps out-of-office replies away (RFC 3834).
          'Auto-Submitted': 'auto-generated',
        },
        signal,
      })
      .catch((error: unknown) => this.#fail(error));
  }

  /** A server may repeat what it was sent, in the clear or as it came. */
  #fail(error: unknown): never {
    const { user = '', pass = '' } = this.#account.login ?? {};
    const encoded = [`\0${user}\0${pass}`, pass].map((each) =>
      Buffer.from(each).toString('base64'),
    );
    const secrets = pass ? [...encoded, pass] : [];
    const reason = secrets.reduce((text, each) => text.replaceAll(each, '…'), messageOf(error));
    throw new MailFault(kindOf(error), oneLine(reason, MAX_REASON));
  }
}
