import { isIPv6 } from 'node:net';
import proxyAddress from '@fastify/proxy-addr';
import bytes from 'bytes';
import { InvalidArgumentError, Option } from 'commander';
import * as v from 'valibot';
import { DOI_PREFIX } from '../../core/doi.ts';
import { ContactSchema } from '../../core/identity.ts';
import { type Admission, ADMISSIONS } from '../../core/tunnel/rules.ts';
import { UserError } from '../../core/user-error.ts';
import type { RelayLimits } from '../../relay/limits.ts';
import type { SearchSetting } from '../meilisearch/provide.ts';

const LOG_LEVELS = ['error', 'warn', 'info'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

export const PART_NAMES = ['cache', 'catalogue', 'registry', 'journal'] as const;
export type PartName = (typeof PART_NAMES)[number];

export interface Settings extends RelayLimits {
  port: number;
  host: string;
  data: string;
  publicUrl?: string;
  relaySecret?: string;
  redis?: string;
  admission?: Admission;
  /** HTTP requests in a second from one address. */
  maxRequests: number;
  /** In seconds, like the next two. */
  requestTimeout: number;
  idleTimeout: number;
  shutdownTimeout: number;
  backupTo?: string;
  /** In hours, and the next in days. */
  backupEvery?: number;
  backupKeep?: number;
}

export interface ServeSettings extends Settings {
  logLevel: LogLevel;
}

export interface ArcSettings {
  search: SearchSetting;
  cacheQuota: number;
  cacheBudget: number;
  popularReads: number;
  adminEmail?: string;
  dataciteUrl?: string;
  dataciteUser?: string;
  datacitePassword?: string;
  datacitePrefix?: string;
  smtpUrl?: string;
  mailFrom?: string;
  /** Without it, the relay runs in this process. */
  relay?: string;
}

export interface HarvestSettings {
  data: string;
  sets?: string[];
  every?: number;
  full?: boolean;
  adminEmail?: string;
}

export interface RestoreSettings {
  data: string;
  replace?: boolean;
  journal?: string;
  skipDamaged?: boolean;
}

export interface ImportSettings {
  into: string;
  sets?: string[];
  bringBack?: boolean;
  openFiles?: boolean;
  adminEmail?: string;
}

export interface PublishSettings {
  to: string[];
  name?: string;
  email?: string;
  invitation: string[];
  key?: string;
  movedFrom?: string;
  notify?: 'on' | 'off';
  watch?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

export type DoctorSettings = Pick<Settings, 'data' | 'publicUrl'> &
  Pick<ArcSettings, 'search' | 'cacheBudget' | 'smtpUrl' | 'mailFrom'>;

const MIN_SECRET = 16;

export const DEFAULT_LIMITS = {
  maxRequests: 500,
  maxConnections: 20_000,
  maxAddressConnections: 2000,
  maxRegistrations: 1000,
  requestTimeout: 30,
  idleTimeout: 120,
  shutdownTimeout: 10,
};

/** Every flag can also be given as a variable: `--public-url` as `KEPLER_PUBLIC_URL`. */
export function option(flags: string, description: string): Option {
  const created = new Option(flags, description);
  return created.env(`KEPLER_${created.name().toUpperCase().replaceAll('-', '_')}`);
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

function size(text: string): number {
  const parsed = /^\d+(\.\d+)? ?([kmgt]?b)?$/i.test(text) ? bytes.parse(text) : null;
  if (parsed === null) throw new InvalidArgumentError('Give a size such as 500MB or 20GB.');
  return parsed;
}

export function origin(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw new InvalidArgumentError(
    'Give an address with no path, such as https://papers.example.org.',
  );
}

export function sets(text: string): string[] {
  const specs = text === 'all' ? [] : text.split(',').map((spec) => spec.trim());
  if (!specs.includes('')) return specs;
  throw new InvalidArgumentError('Give set specs with commas between them, or "all".');
}

function secret(text: string): string {
  if (/^[!-~]+$/.test(text) && text.length >= MIN_SECRET) return text;
  throw new InvalidArgumentError(`Give at least ${MIN_SECRET} ASCII characters, with no spaces.`);
}

function proxies(text: string): string[] {
  const addresses = text.split(',').map((address) => address.trim());
  try {
    proxyAddress.compile(addresses);
  } catch {
    throw new InvalidArgumentError('Give addresses or ranges, such as 127.0.0.1 or 10.0.0.0/8.');
  }
  return addresses;
}

function limit(flags: string, description: string, usual: number): Option {
  return option(flags, description).argParser(wholeNumber(1, 1e9)).default(usual);
}

export function adminEmailOption(): Option {
  const description = 'the contact that harvesters and harvested repositories are given';
  return option('--admin-email <address>', description).argParser((text) => {
    if (/^[!-~]+$/.test(text) && v.is(ContactSchema.entries.email, text)) return text;
    throw new InvalidArgumentError('Give an email address.');
  });
}

export function dataOption(): Option {
  return option('--data <folder>', 'where everything is stored').default('./kepler-data');
}

function seconds(flags: string, description: string, least: number, usual: number): Option {
  return option(flags, description).argParser(wholeNumber(least, 3600)).default(usual);
}

function sized(flags: string, description: string, usual: string): Option {
  return option(flags, description).argParser(size).default(size(usual), usual);
}

function publicUrlOption(): Option {
  return option('--public-url <url>', 'the address that people use').argParser(origin);
}

function searchOption(): Option {
  return option('--search <engine>', 'search engine')
    .choices(['auto', 'meilisearch', 'embedded'])
    .default('auto');
}

function budgetOption(): Option {
  return sized('--cache-budget <size>', 'room for all cached files', '50GB');
}

/** The URL has no parser, since a parser's error would repeat its password. */
function mailOptions(): Option[] {
  return [
    option('--smtp-url <url>', 'the mail server, as smtp:// or smtps://USER:PASSWORD@HOST:PORT'),
    option('--mail-from <address>', 'the address that mail comes from'),
  ];
}

export function doctorOptions(): Option[] {
  return [dataOption(), publicUrlOption(), searchOption(), budgetOption(), ...mailOptions()];
}

export function serverOptions(): Option[] {
  const { requestTimeout, idleTimeout, shutdownTimeout } = DEFAULT_LIMITS;
  return [
    option('--port <number>', 'port to listen on; 0 picks a free one')
      .argParser(wholeNumber(0, 65_535))
      .default(8080),
    option('--host <address>', 'address to listen on').default('127.0.0.1'),
    dataOption(),
    publicUrlOption(),
    option(
      '--admission <rule>',
      'who may publish, until it is chosen in /admin (default: open on loopback with no --public-url, else invitation)',
    ).choices(ADMISSIONS),
    option(
      '--trust-proxy <addresses>',
      'reverse proxies whose X-Forwarded-For is believed',
    ).argParser(proxies),
    limit(
      '--max-requests <number>',
      'requests a second from one address',
      DEFAULT_LIMITS.maxRequests,
    ),
    seconds('--request-timeout <seconds>', 'time to send a whole request', 1, requestTimeout),
    // A quiet event stream says something every 25 seconds.
    seconds('--idle-timeout <seconds>', 'time that a response may stand still', 30, idleTimeout),
    seconds(
      '--shutdown-timeout <seconds>',
      'time for requests to end at a stop',
      0,
      shutdownTimeout,
    ),
    option('--log-level <level>', 'what is logged, as JSON on stderr')
      .choices(LOG_LEVELS)
      .default('warn'),
  ];
}

export function relayOptions(): Option[] {
  const { maxConnections, maxAddressConnections, maxRegistrations } = DEFAULT_LIMITS;
  return [
    limit('--max-connections <number>', 'tabs connected at a time', maxConnections),
    limit('--max-address-connections <number>', 'those from one address', maxAddressConnections),
    limit(
      '--max-registrations <number>',
      'new archivelets an hour from one address',
      maxRegistrations,
    ),
  ];
}

export function redisOption(): Option {
  return option('--redis <url>', 'the Redis that several relay nodes share').argParser((text) => {
    if (/^rediss?:\/\//.test(text) && URL.canParse(text)) return text;
    throw new InvalidArgumentError('Give an address such as redis://127.0.0.1:6379.');
  });
}

export function secretOption(): Option {
  const description =
    'what Arc logs in to the relay with (default: relay-secret in the data folder)';
  return option('--relay-secret <secret>', description).argParser(secret);
}

function dataciteOptions(): Option[] {
  return [
    option(
      '--datacite-url <url>',
      "DataCite's API: https://api.datacite.org or https://api.test.datacite.org",
    ).argParser(origin),
    option('--datacite-user <id>', 'the id of the DataCite repository account that registers DOIs'),
    // It has no parser, since a parser's error repeats the value.
    option('--datacite-password <password>', "that account's password; give it as a variable"),
    option('--datacite-prefix <prefix>', "that account's DOI prefix").argParser((text) => {
      if (DOI_PREFIX.test(text)) return text;
      throw new InvalidArgumentError('Give a prefix such as 10.12345.');
    }),
  ];
}

export function arcOptions(): Option[] {
  return [
    searchOption(),
    sized('--cache-quota <size>', "room for one archivelet's files", '2GB'),
    budgetOption(),
    option('--popular-reads <number>', 'reads in 30 days that make a file popular')
      .argParser(wholeNumber(1, 1_000_000))
      .default(3),
    adminEmailOption(),
    ...dataciteOptions(),
    ...mailOptions(),
  ];
}

/** The address at which this machine reaches the server. */
export function localUrl(host: string, port: number): string {
  const reachable = { '0.0.0.0': '127.0.0.1', '::': '::1' }[host] ?? host;
  return new URL(`http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`).origin;
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d+){3}|::1|\[::1\])$/.test(host);
}

export function publicUrlOf({ host, port, publicUrl }: Settings): string {
  if (publicUrl) return publicUrl;
  if (isLoopback(host)) return localUrl(host, port);
  throw new UserError(
    `--host ${host} needs --public-url, the https address that people will use. Browsers keep each author's papers under that address.`,
  );
}

export function importOptions(): Option[] {
  return [
    option('--into <folder>', 'the folder of records to make or add to').makeOptionMandatory(),
    option('--sets <specs>', 'only these sets of a repository, with commas between').argParser(
      sets,
    ),
    option('--bring-back', 'import again what has been removed from the folder'),
    option('--open-files', 'open the files whose source states no access'),
    adminEmailOption(),
  ];
}
