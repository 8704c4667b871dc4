import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { smtpAccountOf } from '../../cli/settings/smtp-account.ts';
import { DAY } from '../../core/time.ts';
import { Community } from '../../e2e/support/community.ts';
import { MAIL_PASSWORD, MailServer } from '../../e2e/support/mail-server.ts';
import { mailing, press } from '../../e2e/support/mailing.ts';
import { testFolder } from '../../e2e/support/operator.ts';
import { kepler } from '../../e2e/support/server.ts';
import { Smtp } from './smtp.ts';

test('mail outlasts an outage, a restart and a refusal, and what is given up shows', async () => {
  const { community, admin, smtp, after, ask, subscribe, submit, decide } = await mailing();
  const tab = await community.archivelet();
  await subscribe(tab);
  const keys: string[] = [];
  for (const title of ['One', 'Two', 'Three', 'Four']) keys.push(await submit(tab, title));
  const subjects = async (seconds?: number) =>
    (await after(seconds)).map(({ subject }) => subject!.split(': ')[1]);

  const undone = () =>
    community.arc.database.transaction(() => {
      decide(keys[0]);
      throw new Error('Rolled back');
    });
  expect(undone).toThrow('Rolled back');
  expect(community.arc.outbox.counts().waiting).toBe(0);

  await smtp.stop();
  decide(keys[0]);
  await after();
  expect(await admin.text('')).toContain('Mail cannot be sent');
  expect(await admin.text('/notices')).toContain('does not answer');
  smtp.password = 'changed';
  await smtp.start();
  await after(3600);
  const page = await admin.text('/notices');
  expect(page).toContain('refuses the login');
  expect(page).not.toContain('w#rd');
  expect(JSON.stringify(community.logged)).not.toMatch(/w#rd|author@/);
  // A wrong password is not tried again and again.
  const tries = smtp.logins.length;
  await after(10);
  expect(smtp.logins).toHaveLength(tries);
  smtp.password = MAIL_PASSWORD;
  await community.restart();
  expect([await subjects(0), await subjects(3600)]).toEqual([['One'], []]);

  smtp.refuse = () => 451;
  decide(keys[1]);
  await after();
  expect(await admin.text('/notices')).toContain('put it off');
  smtp.refuse = () => undefined;
  expect([await subjects(10), await subjects(60)]).toEqual([[], ['Two']]);

  smtp.refuse = () => 550;
  decide(keys[2]);
  await after();
  smtp.refuse = () => undefined;
  expect(await subjects(3600)).toEqual([]);
  expect(await admin.text('')).toContain('1 mail could not be delivered');
  expect(await admin.text('/notices')).toMatch(
    /author@example.org Decisions .*550 No mailbox.*Given up/,
  );
  expect((await ask(tab, 'look')).trouble).toBe('undelivered');
  await admin.post('/notices/retry');
  expect(await subjects(0)).toEqual(['Three']);

  // While the server sits on one mail, requests are answered, and a decision that overturns it is not lost.
  let release!: () => void;
  smtp.held = new Promise((resolve) => (release = resolve));
  decide(keys[3], 'A slip');
  const slow = subjects();
  await expect.poll(() => smtp.received.length).toBe(1);
  decide(keys[3]);
  expect(await admin.text('/notices')).toContain('Waiting 1');
  release();
  expect([await slow, await subjects()]).toEqual([['Four'], ['Four']]);

  smtp.refuse = () => 451;
  community.arc.moderation.takeDown(keys[0], 'No');
  await after();
  await after(5 * DAY);
  expect(await admin.text('/notices')).toContain('Given up');
  expect((await admin.post('/notices/dismiss')).text).not.toContain('Given up');
});

test('a restore sends no old mail and revives no subscription, with its journal or without', async () => {
  const { community, smtp, after, ask, tabOf, subscribe, submit, decide } = await mailing();
  const ada = await (await tabOf('Ada', 'ada@example.org')).connect();
  const sam = await (await tabOf('Sam', 'sam@example.org')).connect();
  await subscribe(ada);
  const stop = await subscribe(sam);
  const later = await submit(ada, 'Later');
  await smtp.stop();
  decide(await submit(ada, 'Told once'));
  const [backup, elsewhere] = [testFolder(), testFolder()];
  expect((await kepler(['backup', backup, '--data', community.data])).code).toBe(0);
  for (const entry of readdirSync(backup, { recursive: true, withFileTypes: true })) {
    const bytes = entry.isFile() ? readFileSync(join(entry.parentPath, entry.name), 'latin1') : '';
    expect([entry.name, /w(#|%23)rd/.test(bytes)]).toEqual([entry.name, false]);
  }
  await smtp.start();
  expect(await after(3600)).toHaveLength(1);
  await press(stop);
  await community.stop();

  expect((await kepler(['restore', backup, '--data', community.data, '--replace'])).code).toBe(0);
  await community.start();
  expect(await after(3600)).toEqual([]);
  expect([(await ask(ada, 'look')).state, (await ask(sam, 'look')).state]).toEqual(['on', 'off']);
  decide(later);
  expect((await after()).map(({ subject }) => subject)).toEqual([
    expect.stringMatching(/: Later$/),
  ]);

  const { stdout } = await kepler(['restore', backup, '--data', elsewhere]);
  expect(stdout).toContain('they may have unsubscribed meanwhile: 2');
  const moved = await Community.start({ data: elsewhere, ...smtp.settings });
  expect(moved.arc.database.all('SELECT * FROM subscriptions')).toEqual([]);

  smtp.password = 'changed';
  const env = { KEPLER_SMTP_URL: smtp.settings.smtpUrl, KEPLER_MAIL_FROM: 'papers@example.org' };
  const doctor = await kepler(['doctor', '--data', elsewhere, '--search', 'embedded'], env);
  expect(doctor.stdout).toMatch(/^problem +The mail server 127.0.0.1.*refuses the login/m);
  expect([doctor.code, (doctor.stdout + doctor.stderr).includes('w#rd')]).toEqual([1, false]);
});

test('a password goes off this machine only under TLS, and no message repeats it', async () => {
  const accountAt = (smtpUrl: string, mailFrom = 'a@example.org') =>
    smtpAccountOf({ smtpUrl, mailFrom })!;
  expect(accountAt('smtp://a%40b:s%2Fc@mail.example.org')).toMatchObject({
    port: 587,
    tls: 'required',
    login: { user: 'a@b', pass: 's/c' },
  });
  expect(accountAt('smtp://a:b@127.0.0.1.example.org:25').tls).toBe('required');
  expect(accountAt('smtps://a:b@mail.example.org')).toMatchObject({ port: 465, tls: 'implicit' });
  expect(accountAt('smtp://[::1]:2525')).toMatchObject({ host: '::1', port: 2525, tls: 'none' });
  for (const wrong of [
    'smtp://a:hunter2@example.org?ignoreTLS=true',
    'smtp://a:hunter2#x@example.org',
    'smtp://a:hunter2%@example.org',
    'smtp://hunter2@example.org',
    'https://a:hunter2@example.org',
    'a:hunter2@example.org',
  ])
    expect(() => accountAt(wrong)).toThrow(/^(?!.*hunter2).*--smtp-url/);
  expect(() => accountAt('smtp://localhost', 'A <a@example.org>')).toThrow('bare address');
  expect(() => accountAt('smtp://localhost', '')).toThrow('needs both');

  // One server has no TLS, and the others have a certificate that nobody vouches for.
  for (const [options, tls] of [
    [{}, 'required'],
    [{ disabledCommands: [] }, 'required'],
    [{ secure: true }, 'implicit'],
  ] as const) {
    const server = await MailServer.start(options);
    onTestFinished(() => server.stop());
    const smtp = new Smtp({ ...accountAt(server.settings.smtpUrl), tls });
    await expect(smtp.verify()).rejects.toMatchObject({ kind: 'tls' });
    expect(server.logins).toEqual([]);
  }
});
