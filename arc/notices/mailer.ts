import type { FastifyBaseLogger } from 'fastify';
import { type Clock, DAY, type Seconds } from '../../core/time.ts';
import { backoff } from '../background/backoff.ts';
import type { Database } from '../catalogue/database.ts';
import type { Community } from '../community/community.ts';
import { QueueRunner } from '../background/queue-runner.ts';
import type { MailKind, Outbox, QueuedMail } from './outbox.ts';
import { type FaultKind, MailFault, type Message, Smtp, type SmtpAccount } from './smtp.ts';

const EVERY_MS = 10_000;
const LONGEST_PAUSE: Seconds = 900;
const LONGEST_WAIT: Seconds = 3600;
/** What RFC 5321 asks of a mail server. */
const PATIENCE: Seconds = 5 * DAY;

export interface Letter extends Message {
  /** Runs in the transaction that notes it as sent or, with false, as given up. */
  ended?(sent: boolean): void;
}

/** Gives nothing where there is no longer anything to say, and `later` where that cannot be known now. */
export type Writer = (owner: string) => Promise<Letter | 'later' | undefined>;

interface MailerDeps {
  database: Database;
  outbox: Outbox;
  community: Community;
  adminEmail: string | undefined;
  clock: Clock;
  log: FastifyBaseLogger;
}

export function contactOf({
  adminEmail,
  community,
}: Pick<MailerDeps, 'adminEmail' | 'community'>): string {
  return adminEmail ?? community.profile.contact;
}

/** Works the outbox in the background, one mail at a time. */
export class Mailer {
  /** For pages, and so without the login. */
  readonly account: Omit<SmtpAccount, 'login'>;
  /** What is wrong with the mail server, until it next answers. */
  outage: { kind: FaultKind; reason: string; until: Seconds; count: number } | undefined;
  readonly #deps: MailerDeps;
  readonly #smtp: Smtp;
  readonly #runner = new QueueRunner(
    () => this.#step(),
    (error) => this.#deps.log.error(error, 'Could not work on the mail'),
  );
  #writers: Record<MailKind, Writer> | undefined;

  constructor(account: SmtpAccount, deps: MailerDeps) {
    const { login: _login, ...shown } = account;
    this.account = shown;
    this.#deps = deps;
    this.#smtp = new Smtp(account);
  }

  get isSending(): boolean {
    return this.#runner.isRunning;
  }

  start(writers: Record<MailKind, Writer>): void {
    this.#writers = writers;
    this.#runner.start(EVERY_MS);
  }

  /** Tries at once whatever waits for another try, as after a start with a new password. */
  catchUp(): Promise<void> {
    this.#deps.outbox.hurry();
    return this.work();
  }

  /** Ends a pause. */
  resume(): void {
    if (this.outage) this.outage.until = 0;
    void this.work();
  }

  /** Resolves once nothing more can be done for now. */
  work(): Promise<void> {
    return this.#runner.work();
  }

  close(): Promise<void> {
    return this.#runner.close();
  }

  #step(): Promise<void> | undefined {
    const pause = (this.outage?.until ?? 0) - this.#deps.clock();
    const mail = pause > 0 && pause <= LONGEST_PAUSE ? undefined : this.#deps.outbox.next();
    return mail && this.#writers && this.#deliver(mail, this.#writers[mail.kind]);
  }

  async #deliver(mail: QueuedMail, write: Writer): Promise<void> {
    const { database, outbox, community, clock } = this.#deps;
    outbox.noteAttempt(mail, clock() + backoff(mail.attempts, LONGEST_WAIT));
    const letter = await write(mail.owner);
    if (letter === 'later') return;
    if (!letter) return outbox.remove(mail);
    try {
      const from = { name: community.profile.name, replyTo: contactOf(this.#deps) };
      await this.#smtp.send(letter, from, this.#runner.closing);
    } catch (error) {
      if (!(error instanceof MailFault) || this.#runner.closing.aborted) throw error;
      return this.#noteFault(mail, letter, error);
    }
    this.outage = undefined;
    database.transaction(() => {
      outbox.noteSent(mail);
      letter.ended?.(true);
    });
  }

  #noteFault(mail: QueuedMail, letter: Letter, { kind, message: reason }: MailFault): void {
    const { database, outbox, clock, log } = this.#deps;
    const count = this.outage?.count ?? 0;
    this.outage =
      kind === 'refused' || kind === 'deferred'
        ? undefined
        : { kind, reason, until: clock() + backoff(count, LONGEST_PAUSE), count: count + 1 };
    const givenUp = kind === 'refused' || clock() - mail.queued > PATIENCE;
    database.transaction(() => {
      outbox.noteFault(mail, { address: letter.to.address, fault: kind, reason });
      if (!givenUp) return;
      outbox.giveUp(mail);
      letter.ended?.(false);
    });
    // The server's words often name the address, so they stay out of the log.
    log.warn({ kind, givenUp }, 'A mail was not sent. /admin/notices has the reason');
  }
}
