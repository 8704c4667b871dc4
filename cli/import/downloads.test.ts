import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Folder } from '../../e2e/support/folder.ts';
import { oldServer, printed, Target } from '../../e2e/support/moving.ts';
import { eprintsXml, pdf } from '../../e2e/support/old-exports.ts';
import { cleanEnv, KEPLER } from '../../e2e/support/server.ts';
import { openFiles } from './open-files.ts';
import { Report } from './report.ts';

async function repositoryOf(names: string[]) {
  const server = await oldServer();
  for (const name of names) {
    const fields = { title: name, identifier: `${server.origin}/${name}.pdf` };
    server.repository.put(
      name,
      name === 'shut' ? { ...fields, rights: 'info:eu-repo/semantics/closedAccess' } : fields,
      { set: name[0] },
    );
    server.files.set(`/${name}.pdf`, pdf(name));
  }
  return server;
}

test('a download with no stated access is closed, and one step opens those alone', async () => {
  const { repository, formats, asked } = await repositoryOf(['silent', 'shut', 'soon', 'other']);
  formats.push('didl', 'marc', 'xoai');
  repository.put('gone', null, { set: 's' });
  const target = new Target();
  expect(await target.import(repository.url, { sets: ['s'] })).toMatch(
    /4 records: 3 new, 1 deleted in the source\.[^]*1 restricted file[^]*2 files with no stated/,
  );
  expect(repository.asked('ListRecords').flatMap((query) => query.metadataPrefix ?? [])).toEqual([
    'xoai',
    'didl',
    'oai_dc',
  ]);
  const access = () => target.names().map((name) => target.json(name).files[`${name}.pdf`].access);
  expect(await printed(() => openFiles(target.root, { dryRun: true }))).toContain(
    '2 files would be opened',
  );
  expect(access()).toEqual(['closed', 'closed', 'closed']);

  repository.put('soon', null, { set: 's' });
  await target.import(repository.url, { sets: ['s'] });
  expect(target.json('soon').withdrawn).toBe(true);
  expect(await printed(() => openFiles(target.root, {}))).toContain(
    'silent/silent.pdf\n1 file opened',
  );
  await target.import(repository.url, { sets: ['s'] });
  expect([target.names(), access()]).toEqual([
    ['shut', 'silent', 'soon'],
    ['closed', 'open', 'closed'],
  ]);
  expect(asked).toHaveLength(3);
});

test('a rerun follows a file that the source has replaced, refuses or no longer lists', async () => {
  const names = ['busy', 'dropped', 'edited', 'refused', 'replaced', 'same'];
  const { repository, files, origin } = await repositoryOf(names);
  const target = new Target();
  await target.import(repository.url, { openFiles: true });
  target.write({ 'edited/edited.pdf': pdf('mine') });
  for (const name of names) {
    const link = name === 'dropped' ? {} : { identifier: `${origin}/${name}.pdf` };
    repository.put(name, { title: name, ...link }, { datestamp: '2099-01-01T00:00:00Z' });
  }
  files.set('/busy.pdf', (response) => response.writeHead(500).end());
  files.set('/refused.pdf', (response) => response.writeHead(403).end());
  files.set('/replaced.pdf', pdf('new')).set('/edited.pdf', pdf('new'));
  await target.import(repository.url);
  const state = (name: string) => [
    target.json(name).files[`${name}.pdf`].access,
    readFileSync(target.path(`${name}/${name}.pdf`), 'utf8'),
  ];
  expect(names.map(state)).toEqual([
    ['open', pdf('busy')],
    ['closed', pdf('dropped')],
    ['open', pdf('mine')],
    ['closed', pdf('refused')],
    ['closed', pdf('new')],
    ['open', pdf('same')],
  ]);
  expect(await printed(() => openFiles(target.root, {}))).toMatch(/^replaced\S+\n1 file opened/);
});

test('a wrong file is a failure, a passing fault is retried, and a rerun fetches only what is missing', async () => {
  const { origin, files, asked } = await oldServer();
  const names = ['login', 'short', 'altered', 'busy', 'absent'];
  const linked = names.map((name) => ({
    name: `${name}.pdf`,
    text: pdf(name),
    url: `${origin}/${name}`,
  }));
  const local = { name: 'local.pdf', text: 'x', url: 'file:///local.pdf' };
  const old = new Folder([], {
    'all.xml': eprintsXml([{ id: 1, title: 'On tides', files: [...linked, local] }]),
  });
  files.set('/login', (response) => response.writeHead(302, { location: '/form' }).end());
  files.set('/form', '<!DOCTYPE html><title>Log in</title>');
  files.set('/short', pdf('short').slice(0, -2)).set('/altered', pdf('ALTERED'));
  files.set('/busy', (response) => {
    files.set('/busy', pdf('busy'));
    response.writeHead(503, { 'retry-after': '2' }).end();
  });
  const target = new Target();
  expect(await target.import(old.path('all.xml'))).toContain('6 files: 1 copied, 5 failed.');
  expect(target.findings.join('\n')).toMatch(
    /login page[^]*states a size[^]*MD5 checksum[^]*HTTP 404[^]*not an http/,
  );
  expect(target.names(target.names()[0])).toEqual(['busy.pdf']);

  for (const name of names) files.set(`/${name}`, pdf(name));
  asked.length = 0;
  expect(await target.import(old.path('all.xml'))).toContain(
    '6 files: 4 copied, 1 already there, 1 failed.',
  );
  expect(asked).toEqual(['/login', '/short', '/altered', '/absent']);
});

test('a login page with no checksum to show it is a failure too, and a dead server is left alone', async () => {
  const { repository, files, asked } = await repositoryOf('abcdefgh'.split(''));
  files.set('/a.pdf', '\n<html><form>Sign in</form></html>');
  for (const name of 'bcdefgh') files.set(`/${name}.pdf`, (response) => response.destroy());
  const target = new Target();
  expect(await target.import(repository.url)).toContain('8 records: 8 new.\n8 files: 8 failed.');
  expect(target.findings.join('\n')).toMatch(
    /a.pdf: A web page[^]*h.pdf: .* has stopped answering/,
  );
  expect(asked.map((path) => path[1]).join('')).toBe('abbbbcdef');
});

test('the links of a public repository never lead to a private address', async () => {
  const [{ repository }, inner] = [await oldServer(), await oldServer()];
  repository.put('a', { title: 'A', identifier: `${inner.origin}/a.pdf` });
  inner.files.set('/a.pdf', pdf('a'));
  const target = new Target();
  // Both are on loopback. The repository counts as public for its own three requests.
  target.network.isPublic = () => repository.requests.length < 3;
  await target.import(repository.url);
  expect([target.findings.join(), inner.asked]).toEqual([
    expect.stringContaining('private address'),
    [],
  ]);
  delete target.network.isPublic;
  expect(await target.import(repository.url)).toContain('1 file: 1 copied.');
});

test('after kill -9 no half record is in the folder, and the next run goes on, also past a stale token', async () => {
  const { repository, files, asked } = await repositoryOf(['a', 'b', 'c']);
  const target = new Target();
  const stalled = new Promise((done) =>
    files.set('/b.pdf', (response) => response.write('%PDF-', done)),
  );
  const child = spawn(process.execPath, [KEPLER, 'import', repository.url, '--into', target.root], {
    env: cleanEnv(),
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  await stalled;
  await expect(target.import(repository.url)).rejects.toThrow('Another import');
  child.kill('SIGKILL');
  await once(child, 'exit');
  expect(target.names()).toEqual(['a']);

  files.set('/b.pdf', pdf('b'));
  const { intercept } = repository;
  repository.intercept = (query, response) => {
    if (!query.resumptionToken) return intercept(query, response);
    repository.intercept = intercept;
    return repository.error('badResumptionToken');
  };
  expect(await target.import(repository.url)).toContain('3 records: 2 new, 1 unchanged.');
  expect(readFileSync(target.path('b/b.pdf'), 'utf8')).toBe(pdf('b'));
  expect(asked).toEqual(['/a.pdf', '/b.pdf', '/b.pdf', '/c.pdf']);
});

test('a record that arrived just before the import died is still withdrawn with its source', async () => {
  const [{ repository }, target] = [await oldServer(), new Target()];
  repository.put('a', { title: 'A', identifier: 'http://hdl.handle.net/1234/1' });
  const counting = vi.spyOn(Report.prototype, 'countRecord').mockImplementationOnce(() => {
    throw new Error('Killed');
  });
  onTestFinished(() => counting.mockRestore());
  await expect(target.import(repository.url)).rejects.toThrow('Killed');
  repository.put('a', null);
  await target.import(repository.url);
  expect(target.json('a').withdrawn).toBe(true);
});
