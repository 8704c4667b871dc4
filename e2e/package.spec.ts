import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Author } from './support/author.ts';
import { expect, test } from './support/fixtures.ts';
import { RepositoryServer } from './support/repository-server.ts';
import { pdfFile } from './support/papers.ts';
import { removeFolder, run, scratchFolder } from './support/server.ts';

async function succeed(program: string, ...args: string[]) {
  const { code, stdout, stderr } = await run(program, args);
  expect(code, stderr).toBe(0);
  return stdout;
}

/** What `npm install` would make of the tarball, without compiling SQLite again. */
async function unpack(folder: string) {
  const tarball = await succeed('npm', 'pack', '--ignore-scripts', '--pack-destination', folder);
  await succeed('tar', '-xzf', join(folder, tarball.trim().split('\n').at(-1)!), '-C', folder);
  const root = join(folder, 'package');
  const { bin, dependencies, optionalDependencies } = JSON.parse(
    readFileSync(join(root, 'package.json'), 'utf8'),
  );
  for (const name of Object.keys({ ...dependencies, ...optionalDependencies })) {
    const link = join(root, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(resolve('node_modules', name), link);
  }
  return join(root, bin.kepler);
}

test('the package works outside the checkout, with no development dependency', async ({
  page,
  server,
}) => {
  const [folder, source] = [scratchFolder(), await RepositoryServer.start()];
  try {
    const kepler = (...args: string[]) => succeed(process.execPath, server.program, ...args);
    server.program = await unpack(folder);
    await server.restart();

    const file = await pdfFile('orbits.pdf', ['On orbits', 'The aphelion of Mars']);
    await (await new Author(page, server.url).create()).publish('On orbits', file);
    await expect.poll(() => server.titles('aphelion')).toEqual(['On orbits']);
    const failed: string[] = [];
    page.on('response', (response) => {
      if (response.status() >= 400) failed.push(response.url());
    });
    await page.goto((await server.hit('On orbits'))!.url);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('On orbits');
    await expect(page.locator('#reference')).toContainText('On orbits');
    expect(failed).toEqual([]);

    writeFileSync(join(folder, file.name), file.buffer);
    writeFileSync(join(folder, 'a.bib'), '@book{a, title = {Somnium}}');
    source.put('Almagest');
    expect(await kepler('convert', join(folder, file.name))).toContain('orbits');
    expect(await kepler('convert', 'e2e/fixtures/misread/pdf-gb-cmap.pdf')).toContain('神经网络');
    expect(await kepler('convert', join(folder, 'a.bib'))).toContain('Somnium');
    expect(await kepler('harvest', source.url, '--data', server.data)).toContain('1 added');
    await kepler('backup', join(folder, 'backup'), '--data', server.data);
    await kepler('doctor', '--data', server.data);
    await server.stop();
  } finally {
    source.stop();
    removeFolder(folder);
  }
});

test('the lock file names no registry, so it installs from any', () => {
  expect(readFileSync('package-lock.json', 'utf8')).not.toContain('"resolved"');
});
