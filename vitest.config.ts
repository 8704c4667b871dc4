import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const files = ['app', 'arc', 'cli', 'core', 'e2e', 'relay', 'scripts'].flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.test.ts'))
    .map((name) => `${folder}/${name}`),
);

/** Test files share a process, which loads the server's modules once. One that mocks a module cannot. */
const mocking = files.filter((file) => /\bvi\.(mock|doMock)\(/.test(readFileSync(file, 'utf8')));

/** Vitest runs short files last. The random runs in e2e/ are short and slow, and would leave a core idle. */
class SlowFirst extends BaseSequencer {
  override async sort(specifications: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ project, moduleId }: TestSpecification): number =>
      project.config.isolate ? 0 : moduleId.startsWith(`${project.config.root}/e2e/`) ? 1 : 2;
    return (await super.sort(specifications)).toSorted((a, b) => rank(a) - rank(b));
  }
}

const timeouts = {
  testTimeout: 60_000,
  hookTimeout: 60_000,
  expect: { poll: { timeout: 30_000 } },
};

export default defineConfig({
  test: {
    reporters: process.env.CI === 'true' ? ['default', './e2e/support/no-skips.ts'] : ['default'],
    // Workers run from the build.
    globalSetup: 'e2e/support/build.ts',
    // Most tests wait for a process or a socket, so no core is kept free.
    maxWorkers: '100%',
    sequence: { sequencer: SlowFirst },
    projects: [
      { test: { ...timeouts, name: 'isolated', include: mocking } },
      {
        test: {
          ...timeouts,
          name: 'shared',
          include: ['**/*.test.ts'],
          exclude: ['**/node_modules/**', ...mocking],
          isolate: false,
        },
      },
    ],
  },
});
