import { spawn } from 'node:child_process';
import { hash, X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { removeFolder, scratchFolder } from './server.ts';
import { serverPath } from './tools.ts';

/** Loopback only, with certificates from an authority of its own that no other program trusts. */
const CONFINED = `{
  admin off
  default_bind 127.0.0.1
  auto_https disable_redirects
  local_certs
  skip_install_trust
}
`;

export async function startCaddy(sites: string) {
  const home = scratchFolder();
  writeFileSync(join(home, 'Caddyfile'), CONFINED + sites);
  const env = { PATH: process.env['PATH'], HOME: home, XDG_DATA_HOME: home };
  const caddy = spawn(serverPath('caddy'), ['run'], { cwd: home, env });
  let log = '';
  caddy.stderr.on('data', (text) => (log += text));
  const ended = once(caddy, 'exit');
  const stop = async () => {
    caddy.kill('SIGKILL');
    await ended;
    removeFolder(home);
  };
  await expect
    .poll(() => log)
    .toContain('certificate obtained successfully')
    .catch(async (error: unknown) => {
      await stop();
      throw error;
    });
  const certificate = (name: string) =>
    readFileSync(join(home, `caddy/pki/authorities/local/${name}.crt`));
  const { publicKey } = new X509Certificate(certificate('intermediate'));
  const pin = hash('sha256', publicKey.export({ type: 'spki', format: 'der' }), 'base64');
  return {
    ca: certificate('root'),
    chromiumFlag: `--ignore-certificate-errors-spki-list=${pin}`,
    stop,
  };
}
