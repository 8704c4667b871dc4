import { expect, test } from 'vitest';
import { dataciteAccountOf } from './datacite-account.ts';

const PUBLIC = 'https://papers.example.org';
const settings = {
  dataciteUrl: 'https://doi-agency.example',
  dataciteUser: 'ABC.DEF',
  datacitePassword: 'a secret',
  datacitePrefix: '10.12345',
};

test('an account is whole or absent, and is refused where it would do harm', () => {
  expect(dataciteAccountOf({}, PUBLIC)).toBeUndefined();
  expect(dataciteAccountOf(settings, PUBLIC)).toMatchObject({ prefix: '10.12345' });
  expect(() => dataciteAccountOf({ datacitePassword: 'a secret' }, PUBLIC)).toThrow(
    /^A DataCite account also needs --datacite-url, --datacite-user, --datacite-prefix\.$/,
  );
  const plain = { ...settings, dataciteUrl: 'http://doi-agency.example' };
  expect(() => dataciteAccountOf(plain, PUBLIC)).toThrow('must be https');
  expect(() => dataciteAccountOf(settings, 'http://127.0.0.1:8080')).toThrow('only this machine');
});
