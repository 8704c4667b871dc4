import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { Community } from './community.ts';
import { FrontProxy } from './front-proxy.ts';
import { freePort } from './ports.ts';
import { ScriptedTab } from './scripted-tab.ts';
import { KeplerProcess } from './server.ts';
import { serverPath } from './tools.ts';

type AtEnd = (work: () => void | Promise<void>) => void;

const SECRET = 'a-secret-for-this-test';

/** A Redis that keeps nothing on disk, which is the worst that a restart can meet. */
export async function forgetfulRedis(atEnd: AtEnd) {
  const port = await freePort();
  let child: ChildProcess;
  const start = async () => {
    child = spawn(serverPath('redis'), [
      '--bind',
      '127.0.0.1',
      '--port',
      String(port),
      '--save',
      '',
    ]);
    await new Promise((ready) =>
      child.stdout!.on('data', (text) => /Ready to accept/.test(text) && ready(null)),
    );
  };
  const kill = async () => {
    if (child.kill('SIGKILL')) await once(child, 'exit');
  };
  await start();
  atEnd(kill);
  return { url: `redis://127.0.0.1:${port}`, start, kill };
}

/** Two nodes behind one address. Tabs go to `a`, and Arc to `b`. */
export async function twoNodes(atEnd: AtEnd) {
  const [redis, front] = [await forgetfulRedis(atEnd), await FrontProxy.start()];
  const args = ['relay', '--redis', redis.url, '--public-url', front.url, '--relay-secret', SECRET];
  const [a, b] = await Promise.all([KeplerProcess.start(args), KeplerProcess.start(args)]);
  atEnd(async () => {
    await Promise.all([a.dispose(), b.dispose(), front.close()]);
  });
  const settings = {
    relay: b.url,
    relaySecret: SECRET,
    publicUrl: front.url,
    admission: 'open',
  } as const;
  const arc = await Community.create(settings);
  atEnd(() => arc.dispose());
  await arc.start();
  const sendTabsTo = (node) => front.route(node.port, Number(new URL(arc.url).port));
  sendTabsTo(a);
  const tabs: ScriptedTab[] = [];
  atEnd(() => tabs.forEach((tab) => tab.disconnect()));
  const newTab = async (name?: string) => {
    tabs.push(await ScriptedTab.create(front.url, name));
    return tabs.at(-1)!;
  };
  const on = (node, url: string) => url.replace(front.url, node.url);
  const online = async (node) =>
    (await node.archivelets()).flatMap((each) => (each.online ? each.name : []));
  return { redis, front, a, b, arc, sendTabsTo, newTab, on, online };
}
