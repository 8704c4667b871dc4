import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import PostalMime, { type Email } from 'postal-mime';
import { SMTPServer } from 'smtp-server';
import { freePort } from './ports.ts';

export const MAIL_PASSWORD = 'p@ss/w#rd 7431';

export type Received = Email & { text: string; recipients: string[]; raw: string };

export function linkIn({ text }: Received, kind: 'confirm' | 'stop') {
  return new RegExp(`http\\S+/notices/${kind}/\\S+`).exec(text)![0];
}

function refusal(responseCode: number, message: string) {
  return Object.assign(new Error(message), { responseCode });
}

/** A real SMTP server on loopback, which demands a login and keeps what it is sent. */
export class MailServer {
  readonly port: number;
  readonly received: Received[] = [];
  /** Every password that it was given. */
  readonly logins: string[] = [];
  password = MAIL_PASSWORD;
  /** The status with which to refuse a recipient. */
  refuse: (address: string) => number | undefined = () => undefined;
  /** Each mail is acknowledged once this has resolved. */
  held: Promise<void> | undefined;
  #server: SMTPServer | undefined;

  private constructor(port: number) {
    this.port = port;
  }

  static async start(options = {}) {
    const server = new MailServer(await freePort());
    await server.start(options);
    return server;
  }

  get settings() {
    const login = `kepler:${encodeURIComponent(MAIL_PASSWORD)}`;
    return { smtpUrl: `smtp://${login}@127.0.0.1:${this.port}`, mailFrom: 'papers@example.org' };
  }

  async start(options = {}) {
    this.#server = new SMTPServer({
      disabledCommands: ['STARTTLS'],
      allowInsecureAuth: true,
      disableReverseLookup: true,
      closeTimeout: 50,
      onAuth: ({ username, password = '' }, _session, done) => {
        this.logins.push(password);
        if (password === this.password) done(null, { user: username });
        else done(refusal(535, `${password} is wrong`));
      },
      onRcptTo: ({ address }, _session, done) => {
        const status = this.refuse(address);
        done(status ? refusal(status, `No mailbox ${address} here`) : undefined);
      },
      onData: (stream, { envelope }, done) => {
        const recipients = envelope.rcptTo.map(({ address }) => address);
        void buffer(stream).then(async (raw) => {
          const mail = await PostalMime.parse(raw);
          this.received.push({ ...mail, text: mail.text ?? '', recipients, raw: String(raw) });
          await this.held;
          done();
        });
      },
      ...options,
    });
    // A client that turns the certificate down hangs up, which is no fault of the test's.
    this.#server.on('error', () => undefined);
    await once(this.#server.listen(this.port, '127.0.0.1'), 'listening');
  }

  async stop() {
    const server = this.#server;
    this.#server = undefined;
    if (server) await new Promise<void>((done) => server.close(done));
  }
}
