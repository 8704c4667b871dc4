import { withFormerAddresses } from './former-addresses.ts';
import { type Content, withOwnFields } from './record.ts';

/**
 * Content as the portal and the relay give it: with only the own fields that are shown, and with no
 * former addresses, which nobody reviews and which may name a removed file.
 */
export function publicContent(content: Content, ownFields: readonly string[]): Content {
  return withFormerAddresses(withOwnFields(content, ownFields), []);
}
