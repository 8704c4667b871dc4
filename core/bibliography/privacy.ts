// What a repository keeps about its depositors, which is neither published nor shown in a report.
import type { NamedValue } from './values.ts';

const NOT_SHOWN = '(not shown)';

const PRIVATE_NAME =
  /provenance|e-?_?mail|submitter|deposit[eo]r|depositing|sword|userid|owner|suggestions|reviewer|internal|admin|contact|phone|birth|student_?(id|n)|private/i;
/** DSpace's provenance notes, which some formats give as plain descriptions. */
const PROVENANCE =
  /^(Submitted by .{1,200} on \d{4}-|Approved for entry into archive by|(Made available in|Restored into) DSpace on|Rejected by .{1,200}reason|Step: \w+ - action|Item (withdrawn|reinstated) by|Item was in collections)/;
const EMAIL = /[^\s<>()[\],;:"@]{1,64}@[\p{L}\d-]{1,63}(?:\.[\p{L}\d-]{1,63})+/gu;

export function isPrivate({ name, value }: NamedValue): boolean {
  return PRIVATE_NAME.test(name) || PROVENANCE.test(value.trimStart());
}

export function withoutEmails(text: string, instead = ''): string {
  return text.includes('@') ? text.replace(EMAIL, instead).replace(/ ?(\(\)|<>|\[\])/g, '') : text;
}

/** A value as a report may quote it. A community's own field is matched with its name's last part. */
export function reportable(named: NamedValue): NamedValue {
  const { name, value } = named;
  if (isPrivate(named)) return { name, value: NOT_SHOWN, key: '' };
  const shown = withoutEmails(value, NOT_SHOWN);
  return { name, value: shown, key: shown.includes(NOT_SHOWN) ? '' : name.replace(/^.*[.:]/, '') };
}
