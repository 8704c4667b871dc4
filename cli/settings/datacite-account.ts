import { type DataciteAccount, isTestService } from '../../arc/doi/datacite-client.ts';
import { UserError } from '../../core/user-error.ts';
import { type ArcSettings, isLoopback } from './settings.ts';

function isLocal(url: string): boolean {
  return isLoopback(new URL(url).hostname);
}

/** The account that the flags name, if they name one. No message repeats the password. */
export function dataciteAccountOf(
  settings: Pick<ArcSettings, `datacite${'Url' | 'User' | 'Password' | 'Prefix'}`>,
  publicUrl: string,
): DataciteAccount | undefined {
  const { dataciteUrl: api, dataciteUser: user } = settings;
  const { datacitePassword: password, datacitePrefix: prefix } = settings;
  if (!api || !user || !password || !prefix) {
    const given = Object.entries({ url: api, user, password, prefix });
    const missing = given.flatMap(([name, value]) => (value ? [] : `--datacite-${name}`));
    if (missing.length === given.length) return undefined;
    throw new UserError(`A DataCite account also needs ${missing.join(', ')}.`);
  }
  if (!api.startsWith('https:') && !isLocal(api))
    throw new UserError('--datacite-url must be https, since the password is sent there.');
  if (isLocal(publicUrl) && !isLocal(api) && !isTestService(api)) {
    throw new UserError(
      `DOIs would lead to ${publicUrl}, which only this machine can reach, and cannot be deleted. Give --public-url, or use DataCite's test service.`,
    );
  }
  return { api, user, password, prefix };
}
