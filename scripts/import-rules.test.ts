import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { expect, test } from 'vitest';
import { testFolder } from '../e2e/support/operator.ts';
import { run } from '../e2e/support/server.ts';

/** Lints files that each import one type from the given path, and returns the rules that fired. */
async function brokenRules(imports: Record<string, string>) {
  const folder = testFolder();
  const config = join(folder, '.oxlintrc.json');
  copyFileSync('.oxlintrc.json', config);
  for (const [name, from] of Object.entries(imports)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const source = `import type { Node as Next } from '${from}';\nexport type Node = { next: Next };\n`;
    writeFileSync(join(folder, name), source);
  }
  const { stdout } = await run(resolve('node_modules/.bin/oxlint'), [
    '-c',
    config,
    '-f',
    'json',
    folder,
  ]);
  return JSON.parse(stdout).diagnostics.map(({ code }) => code);
}

test('the linter refuses an import cycle, even one of types alone', async () => {
  expect(await brokenRules({ 'core/a.ts': './b.ts', 'core/b.ts': './c.ts' })).toEqual([]);
  expect(await brokenRules({ 'core/a.ts': './b.ts', 'core/b.ts': './a.ts' })).toContain(
    'import(no-cycle)',
  );
});

test("the linter lets each of Arc's layers import downwards, and not upwards", async () => {
  const layers = ['background', 'catalogue', 'search', 'assembly', 'web', 'portal'];
  const pairs = layers.flatMap((low, index) => layers.slice(index + 1).map((high) => [low, high]));
  const upwards = [...pairs, ['portal', 'admin'], ['admin', 'portal'], ['catalogue', '../relay']];
  const downwards = [...pairs.map((pair) => pair.toReversed()), ['catalogue', '../core/oai']];
  const files = (imports: string[][]) =>
    Object.fromEntries(imports.map(([from, to], i) => [`arc/${from}/${i}.ts`, `../${to}/a.ts`]));
  expect(await brokenRules(files(downwards))).toEqual([]);
  expect(await brokenRules(files(upwards))).toEqual(
    upwards.map(() => 'eslint(no-restricted-imports)'),
  );
});

/** Which folders and files directly in `root` import which others. Tests do not count. */
function importsIn(root: string) {
  const entryOf = (path: string) => relative(root, path).split(sep)[0]!;
  const graph = new Map<string, Set<string>>();
  for (const name of readdirSync(root, { recursive: true, encoding: 'utf8' })) {
    if (!name.endsWith('.ts') || name.endsWith('.test.ts')) continue;
    const path = join(root, name);
    const from = entryOf(path);
    const targets = graph.get(from) ?? new Set<string>();
    const source = readFileSync(path, 'utf8');
    for (const [, target] of source.matchAll(/(?:from |import[ (])'(\.[^']+)'/g)) {
      const to = entryOf(join(dirname(path), target!));
      if (to !== from) targets.add(to);
    }
    graph.set(from, targets);
  }
  return graph;
}

/** One of the shortest cycles, if there is any. */
function cycleIn(graph: Map<string, Set<string>>) {
  const paths = [...graph.keys()].map((start) => [start]);
  const seen = new Set<string>();
  for (const path of paths) {
    for (const next of graph.get(path.at(-1)!) ?? []) {
      if (next === path[0]) return [...path, next].join(' > ');
      if (!seen.has(`${path[0]} ${next}`)) paths.push([...path, next]);
      seen.add(`${path[0]} ${next}`);
    }
  }
  return undefined;
}

test('a cycle between folders is found although no file is in one', () => {
  const root = testFolder();
  for (const [from, to] of ['ab', 'bc', 'ca']) {
    mkdirSync(join(root, from!));
    writeFileSync(join(root, from!, 'one.ts'), `import type { A } from '../${to}/two.ts';`);
  }
  expect(cycleIn(importsIn(root))).toBe('a > b > c > a');
});

test.each(['app', 'app/ui', 'arc', 'arc/admin', 'arc/portal', 'cli', 'core', 'relay'])(
  'the folders of %s import one way',
  (root) => {
    expect(cycleIn(importsIn(root))).toBeUndefined();
  },
);
