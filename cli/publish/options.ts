import type { Option } from 'commander';
import { option, origin } from '../settings/settings.ts';

/** A flag that may be given several times. */
function repeating(flags: string, description: string, parse = (text: string) => text): Option {
  return option(flags, description)
    .argParser((text, before: string[]) => [...before, parse(text)])
    .default([], 'as in the last run');
}

export function publishOptions(): Option[] {
  return [
    repeating('--to <url>', "a community's address; may be given several times", origin),
    option('--name <name>', 'your name, needed once'),
    option('--email <address>', 'your email address, needed once'),
    repeating('--invitation <link>', "an administrator's invitation link"),
    option('--key <file>', 'a recovery key, to be one more device of its archivelet'),
    option('--moved-from <url>', 'the former address of the community in --to').argParser(origin),
    option('--notify <choice>', 'whether decisions are mailed to your address').choices([
      'on',
      'off',
    ]),
    option('--watch', 'stay online, and publish changes as they come').conflicts('dryRun'),
    option('--dry-run', 'say what would happen, and change nothing'),
    option('--json', 'print the report as JSON'),
  ];
}
