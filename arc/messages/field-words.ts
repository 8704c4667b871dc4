// The words for the table of fields. In English they are the table's own.
import type { FIELDS } from '../../core/metadata/fields.ts';
import type { MetadataField } from '../../core/metadata/metadata.ts';

type Table = typeof FIELDS;

type ChoicesOf<Spec> = Spec extends { choices: infer Choices }
  ? keyof Choices
  : Spec extends { parts: infer Parts }
    ? {
        [Part in keyof Parts]: Part extends 'nameType' ? never : ChoicesOf<Parts[Part]>;
      }[keyof Parts]
    : never;

/** A label for each field, and for each of its choices or those of its parts. Licences keep their names. */
export type FieldWords = {
  [Field in MetadataField]: [ChoicesOf<Table[Field]>] extends [never]
    ? string
    : string extends ChoicesOf<Table[Field]>
      ? string
      : [label: string, choices: Record<ChoicesOf<Table[Field]>, string>];
};

export interface FieldWording {
  field: (field: MetadataField) => string;
  /** As an author's form calls it. */
  formField: (field: MetadataField) => string;
  /** `english` is the choice's label in the table. */
  choice: (field: MetadataField, id: string, english: string) => string;
}

export function fieldWording(words: FieldWords): FieldWording {
  const entryOf = (field: MetadataField): [string, Record<string, string>] => {
    const entry = words[field];
    return typeof entry === 'string' ? [entry, {}] : entry;
  };
  return {
    field: (field) => entryOf(field)[0],
    formField: (field) => entryOf(field)[0],
    choice: (field, id, english) => entryOf(field)[1][id] ?? english,
  };
}
