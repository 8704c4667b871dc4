import type { Profile } from '../../../core/community.ts';
import type { Fragment } from '../../../core/xml/markup.ts';
import type { Form, FormValues } from '../../web/form.ts';
import type { Messages } from '../../messages/en.ts';
import type { AdminContext } from '../page/context.ts';
import type { Editor } from '../page/editor.ts';

export interface Reading {
  /** Not checked yet: the profile's schema does that. */
  values: Partial<Record<keyof Profile, unknown>>;
  /** What the schema could not put as well. */
  mistakes?: AdminContext['mistakes'];
  /** The field for a mistake at this path in the profile, if it is not named after the first step. */
  fieldAt?: (path: string[]) => string;
}

/** One page of the profile's editor. */
export interface ProfilePage {
  path: string;
  /** The path of the tab that it belongs to, if it has none of its own. */
  under?: string;
  label(t: Messages): string;
  lead(t: Messages): string;
  /** The form's values for a profile. */
  fill(profile: Profile): FormValues;
  prepare?: Editor['prepare'];
  align?(profile: Profile, seen: Form, typed: Form): [Form, Form];
  fields(context: AdminContext): Fragment;
  read(t: Messages, form: Form, profile: Profile): Reading;
}
