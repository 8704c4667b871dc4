import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { kepler } from '../../e2e/support/server.ts';

const reference = readFileSync('docs/settings.md', 'utf8');

function found(pattern: RegExp, text: string) {
  return [...new Set(text.match(pattern))].toSorted();
}

test('the reference has every command, flag and default of --help, and no others', async () => {
  const commands = found(/(?<=^ {2})(?!help)[a-z][a-z-]+/gm, (await kepler(['--help'])).stdout);
  expect(found(/(?<=^\| `kepler )[\w-]+/gm, reference)).toEqual(commands);

  const helps = await Promise.all(commands.map((command) => kepler([command, '--help'])));
  const help = helps.map(({ stdout }) => stdout.replaceAll(/\n {4,}/g, ' ')).join('');
  const flags = found(/(?<=^ {2})--[a-z-]+/gm, help);
  expect(found(/(?<=^\| `)--[a-z-]+/gm, reference)).toEqual(flags);
  for (const flag of flags) {
    const line = new RegExp(`^  ${flag} .*`, 'm').exec(help)![0];
    expect(line).toContain(`env: KEPLER_${flag.slice(2).toUpperCase().replaceAll('-', '_')}`);
    const [, usual] = /default: "?([^\s",]+)"?, env/.exec(line) ?? [];
    if (usual) expect(reference).toMatch(new RegExp(`^\\| \`${flag}\`.*\\| \`${usual}\``, 'm'));
  }
});
