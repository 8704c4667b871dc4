import * as v from 'valibot';
import { tidyArxivId, tidyDoi, tidyOrcid } from './identifiers.ts';
import { type Content, ContentSchema, type Metadata } from './record.ts';
import { withoutIllegalCharacters } from './xml/markup.ts';

export interface Problem {
  /** A dotted path into the content, such as `metadata.creators.0.orcid`; empty for the whole. */
  path: string;
  kind: 'required' | 'invalid' | 'too-long';
  /** For `too-long`: the most characters, entries or bytes allowed. */
  limit?: number;
}

export function tidyLine(text: string): string {
  return withoutIllegalCharacters(text.replace(/\s+/g, ' ')).trim().normalize();
}

/** Metadata as it is published: pasted identifiers made bare, stray spaces and empty rows gone. */
export function tidyMetadata(metadata: Metadata): Metadata {
  return {
    ...metadata,
    title: tidyLine(metadata.title),
    creators: metadata.creators
      .map(({ name, orcid, affiliation }) => ({
        name: tidyLine(name),
        orcid: tidyOrcid(orcid),
        affiliation: tidyLine(affiliation),
      }))
      .filter((creator) => Object.values(creator).some(Boolean)),
    abstract: withoutIllegalCharacters(metadata.abstract.replace(/\r\n?|[\v\f]/g, '\n')).trim(),
    date: metadata.date.trim(),
    subjects: [...new Set(metadata.subjects.map(tidyLine).filter(Boolean))],
    venue: tidyLine(metadata.venue),
    volume: tidyLine(metadata.volume),
    issue: tidyLine(metadata.issue),
    pages: tidyLine(metadata.pages),
    publisher: tidyLine(metadata.publisher),
    doi: tidyDoi(tidyLine(metadata.doi)),
    arxivId: tidyArxivId(metadata.arxivId),
    url: tidyLine(metadata.url),
  };
}

/** What stops tidied content from being published. The default profile requires only a title. */
export function problemsOf(content: Content): Problem[] {
  const problems = (v.safeParse(ContentSchema, content).issues ?? []).map((issue): Problem => {
    const path = v.getDotPath(issue) ?? '';
    if (issue.type === 'non_empty') return { path, kind: 'required' };
    if (issue.type === 'max_length' || issue.type === 'max_value') {
      return { path, kind: 'too-long', limit: Number(issue.requirement) };
    }
    return { path, kind: path === '' ? 'too-long' : 'invalid' };
  });
  if (content.metadata.title === '') problems.unshift({ path: 'metadata.title', kind: 'required' });
  return problems;
}
