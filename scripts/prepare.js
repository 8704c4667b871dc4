// Builds for `npm pack`, and for an install from a git URL or a folder, where this is the only
// script that npm runs. npm also runs it after each install in a checkout, which needs no build.
import { execSync } from 'node:child_process';

const { npm_command, npm_config_global, npm_config_local_prefix } = process.env;
const forOthers =
  npm_command === 'pack' ||
  npm_command === 'publish' ||
  npm_config_global === 'true' ||
  npm_config_local_prefix !== process.cwd();

if (forOthers) {
  // These are meant for the package, not for the tools that build it.
  const env = { ...process.env, npm_config_global: 'false', npm_config_dry_run: 'false' };
  // The standard output is npm's, which may be asked for JSON.
  execSync('node scripts/install.js --no-sqlite && tsx scripts/build.ts', {
    env,
    stdio: ['ignore', 2, 2],
  });
}
