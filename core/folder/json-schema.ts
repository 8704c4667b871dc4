import { LIMITS } from '../limits.ts';
import { FIELDS } from '../metadata/fields.ts';
import type { Spec, Table } from '../metadata/spec.ts';
import { DATE } from '../metadata/syntax.ts';

const LINE = { type: 'string', maxLength: LIMITS.line };

function schemaOf(spec: Spec): object {
  const about = { title: spec.label, description: spec.hint };
  const list = { ...about, type: 'array', maxItems: spec.limit };
  switch (spec.kind) {
    case 'choice':
      return { ...about, enum: [...(spec.needed ? [] : ['']), ...Object.keys(spec.choices)] };
    case 'words':
      return { ...list, items: LINE };
    case 'entries': {
      const required = Object.keys(spec.parts).filter((part) => spec.parts[part]?.needed);
      const entry = objectOf(spec.parts, required);
      // Where one part is enough, its text alone stands for an entry.
      return { ...list, items: required.length === 1 ? { anyOf: [LINE, entry] } : entry };
    }
    default: {
      const pattern = spec.syntax === DATE ? String.raw`^(\d{4}(-\d\d){0,2})?$` : undefined;
      return { ...about, ...LINE, maxLength: spec.limit ?? LIMITS.line, pattern };
    }
  }
}

function objectOf(table: Table, required: string[], more: object = {}): object {
  const properties = Object.entries(table).map(([name, spec]) => [name, schemaOf(spec)] as const);
  return {
    type: 'object',
    required,
    additionalProperties: false,
    properties: { ...Object.fromEntries(properties), ...more },
  };
}

const METADATA = objectOf(FIELDS, ['title'], {
  extra: {
    description: "A community's own fields, by their ids.",
    type: 'object',
    additionalProperties: LINE,
  },
});

/** What `readRecordFile` accepts, for editors. Every server has it at /app/record.schema.json. */
export const RECORD_JSON_SCHEMA = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'record.json',
  description: 'One record in a folder that "kepler publish" publishes.',
  type: 'object',
  required: ['metadata'],
  additionalProperties: false,
  properties: {
    $schema: { type: 'string' },
    format: { description: 'The version of this format.', const: 1 },
    id: {
      description:
        'Any text that never changes. It keeps the entry the same record wherever it goes.',
      type: 'string',
      minLength: 1,
    },
    metadata: { $ref: '#/$defs/metadata' },
    embargo: { $ref: '#/$defs/embargo' },
    heldBy: { $ref: '#/$defs/heldBy' },
    withdrawn: {
      description: 'Withdraws the record. Removing its folder does not.',
      type: 'boolean',
    },
    requestDoi: {
      description: 'Asks for a DOI from the first of its communities that gives them on request.',
      type: 'boolean',
    },
    caching: {
      description: 'Whether a community copies the files: at once, if they are popular, or never.',
      enum: ['copy', 'popular', 'link'],
    },
    communities: {
      description: 'Where it is published. By default, in every --to.',
      type: 'array',
      items: { type: 'string', pattern: '^https?://' },
      minItems: 1,
    },
    formerAddresses: { $ref: '#/$defs/formerAddresses' },
    order: {
      description: 'Paths of files that come first, in this order. PDFs follow, and then the rest.',
      type: 'array',
      items: { type: 'string' },
    },
    files: {
      description:
        "What is to be said of files, by their paths in the record's folder. A file that is not named is published too.",
      type: 'object',
      additionalProperties: {
        type: 'object',
        additionalProperties: false,
        properties: {
          access: {
            description: '"open", the day on which it opens, or "closed" with no end.',
            type: 'string',
            pattern: '^(open|closed|(19|[2-9]\\d)\\d\\d-\\d\\d-\\d\\d)$',
          },
          name: { description: 'The name that readers see, if it is another.', type: 'string' },
          type: { description: 'Its media type. By default its name decides.', type: 'string' },
          formerAddresses: { $ref: '#/$defs/formerAddresses' },
          heldBy: { $ref: '#/$defs/heldBy' },
          missing: { type: 'boolean', description: 'The folder may lack the file.' },
        },
      },
    },
    earlier: {
      description:
        "Earlier versions, oldest first. Each has the record's metadata and embargo unless it gives its own.",
      type: 'array',
      items: {
        type: 'object',
        additionalProperties: false,
        properties: {
          folder: { description: 'The subfolder with its files.', type: 'string' },
          metadata: { $ref: '#/$defs/metadata' },
          embargo: { $ref: '#/$defs/embargo' },
        },
      },
    },
  },
  $defs: {
    embargo: {
      description: 'The day on which the files open, or "".',
      type: 'string',
      pattern: '^((19|[2-9]\\d)\\d\\d-\\d\\d-\\d\\d)?$',
    },
    heldBy: {
      description:
        'Who has the bytes while they are closed. With "community", each community of the record keeps them and opens them on the day. By default only the author does.',
      enum: ['author', 'community'],
    },
    formerAddresses: {
      description: 'Where it was before. They redirect once the administrator allows them.',
      type: 'array',
      items: { ...LINE, pattern: '^https?://' },
    },
    metadata: METADATA,
  },
};
