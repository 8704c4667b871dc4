import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Redis } from 'ioredis';
import { freePort } from '../support/ports.ts';
import { serverPath } from '../support/tools.ts';

/** The commands that make each key again. Redis's own dump format changes with its version. */
export type RedisDump = [command: string, key: string, ...values: string[]][];

/** An empty Redis on loopback that writes nothing to disk. */
export async function startRedis() {
  const port = String(await freePort());
  const child = spawn(serverPath('redis'), ['--bind', '127.0.0.1', '--port', port, '--save', '']);
  await new Promise((ready, reject) => {
    child.stdout.on('data', (text) => /Ready to accept/.test(text) && ready(null));
    child.on('exit', () => reject(new Error('Redis did not start')));
  });
  const url = `redis://127.0.0.1:${port}`;
  const client = new Redis(url);

  async function commandFor(key: string): Promise<RedisDump[number]> {
    const type = await client.type(key);
    if (type === 'string') return ['SET', key, (await client.get(key))!];
    if (type === 'hash') return ['HSET', key, ...Object.entries(await client.hgetall(key)).flat()];
    if (type === 'set') return ['SADD', key, ...(await client.smembers(key))];
    if (type !== 'zset') throw new Error(`Cannot dump the ${type} at ${key}`);
    // Reversed, each score comes before its member, as ZADD takes them.
    return ['ZADD', key, ...(await client.zrange(key, 0, -1, 'WITHSCORES')).toReversed()];
  }

  return {
    url,
    /** Keys that expire are left out: they are leases, which are gone seconds after a stop. */
    async dump() {
      const commands: RedisDump = [];
      for (const key of (await client.keys('*')).toSorted()) {
        if ((await client.ttl(key)) === -1) commands.push(await commandFor(key));
      }
      return commands;
    },
    async load(commands: RedisDump) {
      for (const [command, ...args] of commands) await client.call(command, ...args);
    },
    async stop() {
      client.disconnect();
      if (child.kill()) await once(child, 'exit');
    },
  };
}
