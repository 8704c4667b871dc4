import type { Redis } from 'ioredis';
import { aliasOf } from '../../core/storage/erasure.ts';
import type { Seconds } from '../../core/time.ts';
import { Refusal } from '../../core/tunnel/events.ts';
import {
  type IssuedRules,
  readRegistration,
  readRules,
  type Registration,
  type RegistryStore,
  type Seen,
} from '../registry/store.ts';

/** Every key and channel starts with this. The number is the version of their layout. */
export const PREFIX = 'kepler:1';

const REGISTRATIONS = `${PREFIX}:registrations`;
const SEEN = `${PREFIX}:seen`;
const RULES = `${PREFIX}:rules`;
/** While this is missing, Redis has not been used or has forgotten all. */
const USED = `${PREFIX}:used`;
/** While this lasts, nodes are putting their registrations back, and no id counts as free. */
const REFILLING = `${PREFIX}:refilling`;
const REFILL_MS = 10_000;
const idsKey = (admitted: boolean): string => `${PREFIX}:${admitted ? 'members' : 'applicants'}`;

/** An earlier registration of an id wins, in case someone took it while Redis had forgotten it. */
const PUT = `
  local new = cjson.decode(ARGV[1])
  local json = redis.call('HGET', KEYS[1], new.id)
  if json then
    local old = cjson.decode(json)
    if old.registered < new.registered then return 0 end
    if old.registered == new.registered and old.version >= new.version then return 0 end
  end
  redis.call('HSET', KEYS[1], new.id, ARGV[1])
  redis.call('ZADD', KEYS[2], 0, new.id)
  redis.call('ZREM', KEYS[3], new.id)
  return 1`;

const PUT_RULES = `
  if tonumber(redis.call('HGET', KEYS[1], 'issued') or 0) < tonumber(ARGV[1]) then
    redis.call('HSET', KEYS[1], 'issued', ARGV[1], 'rules', ARGV[2])
  end`;

const MEET = `
  if redis.call('SETNX', KEYS[1], 1) == 1 and ARGV[1] ~= '0' then
    redis.call('SET', KEYS[2], 1, 'PX', ARGV[1])
  end`;

const BATCH = 1000;

/**
 * The registry that all nodes share. Redis may be set up to forget, so each node also keeps what
 * it wrote in its own store, and puts that back whenever it connects. The same step moves a lone
 * relay's registry into Redis.
 */
export class RedisStore implements RegistryStore {
  readonly #redis: Redis;
  readonly #own: RegistryStore;
  #restored: Promise<void> | undefined;
  #met = false;
  /** The aliases whose registrations this node has deleted from Redis since it connected. */
  #erased = new Set<string>();

  constructor(redis: Redis, own: RegistryStore) {
    this.#redis = redis;
    this.#own = own;
    redis.on('close', () => (this.#restored = undefined));
  }

  async get(id: string): Promise<Seen | undefined> {
    return (await this.#read([id]))[0];
  }

  async put(registration: Registration): Promise<boolean> {
    await this.#ready();
    if (registration.version === 1 && (await this.#redis.exists(REFILLING))) {
      throw new Refusal('unavailable', 'The registry is being restored. Try again in a moment.');
    }
    const taken = await this.#put(registration);
    if (taken) await this.#own.put(registration);
    return taken;
  }

  async page(admitted: boolean, after: string, limit: number): Promise<Seen[]> {
    await this.#ready();
    const ids = await this.#redis.zrangebylex(
      idsKey(admitted),
      `(${after}`,
      '+',
      'LIMIT',
      0,
      limit,
    );
    return ids.length > 0 ? this.#read(ids) : [];
  }

  async markSeen(times: Map<string, Seconds>): Promise<void> {
    await this.#own.markSeen(times);
    const erased = new Set((await this.#own.rules())?.erasedArchivelets);
    await this.#markSeen(
      [...times].filter(([id]) => erased.size === 0 || !erased.has(aliasOf(id))),
    );
  }

  async rules(): Promise<IssuedRules | undefined> {
    await this.#ready();
    return this.#latestRules();
  }

  async putRules(rules: IssuedRules): Promise<void> {
    await this.#own.putRules(rules);
    await this.#putRules(rules);
    await this.#deleteErased(rules);
  }

  close(): void {
    this.#own.close();
  }

  #ready(): Promise<void> {
    this.#restored ??= this.#restore().catch((error: unknown) => {
      this.#restored = undefined;
      throw error;
    });
    return this.#restored;
  }

  async #latestRules(): Promise<IssuedRules | undefined> {
    let rules = await this.#own.rules();
    if (Number(await this.#redis.hget(RULES, 'issued')) > (rules?.issued ?? 0)) {
      rules = readRules((await this.#redis.hget(RULES, 'rules')) ?? '');
      await this.#own.putRules(rules);
    }
    await this.#deleteErased(rules);
    return rules;
  }

  async #deleteErased(rules: IssuedRules | undefined): Promise<void> {
    const aliases = new Set(rules?.erasedArchivelets);
    if ([...aliases].every((alias) => this.#erased.has(alias))) return;
    for (const id of await this.#redis.hkeys(REGISTRATIONS)) {
      if (!aliases.has(aliasOf(id))) continue;
      const deletion = this.#redis.multi().hdel(REGISTRATIONS, id);
      for (const key of [SEEN, idsKey(true), idsKey(false)]) deletion.zrem(key, id);
      await deletion.exec();
    }
    this.#erased = aliases;
  }

  async #restore(): Promise<void> {
    this.#erased = new Set();
    // First, or a node that was away during an erasure would put that registration back.
    const rules = await this.#latestRules();
    const known = this.#met || (await this.#own.page(true, '', 1)).length > 0;
    await this.#redis.eval(MEET, 2, USED, REFILLING, known ? REFILL_MS : 0);
    this.#met = true;
    if (rules) await this.#putRules(rules);
    for (const admitted of [true, false]) {
      for (let after: string | undefined = ''; after !== undefined;) {
        const page = await this.#own.page(admitted, after, BATCH);
        await Promise.all(page.map(({ lastSeen: _lastSeen, ...each }) => this.#put(each)));
        await this.#markSeen(page.map(({ id, lastSeen }) => [id, lastSeen]));
        after = page.at(-1)?.id;
      }
    }
  }

  async #read(ids: string[]): Promise<Seen[]> {
    await this.#ready();
    const [found, seen] = await Promise.all([
      this.#redis.hmget(REGISTRATIONS, ...ids),
      this.#redis.zmscore(SEEN, ids),
    ]);
    return found.flatMap((json, index) => {
      const registration = json === null ? undefined : readRegistration(json);
      return registration
        ? { ...registration, lastSeen: Number(seen[index] ?? registration.registered) }
        : [];
    });
  }

  async #put(registration: Registration): Promise<boolean> {
    const { admitted } = registration;
    const keys = [REGISTRATIONS, idsKey(admitted), idsKey(!admitted)];
    return (await this.#redis.eval(PUT, 3, ...keys, JSON.stringify(registration))) === 1;
  }

  async #putRules(rules: IssuedRules): Promise<void> {
    await this.#redis.eval(PUT_RULES, 1, RULES, rules.issued, JSON.stringify(rules));
  }

  async #markSeen(times: [string, Seconds][]): Promise<void> {
    for (let start = 0; start < times.length; start += BATCH) {
      const pairs = times.slice(start, start + BATCH).flatMap(([id, time]) => [time, id]);
      await this.#redis.zadd(SEEN, 'GT', ...pairs);
    }
  }
}
