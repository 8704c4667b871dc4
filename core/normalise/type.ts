import type { DocumentType } from '../vocabulary.ts';

/** Terms that mean something only as a whole: COAR resource types, RIS tags and BibTeX types. */
const CODES: Record<DocumentType, string> = {
  article:
    'c_6501 c_2df8fbb1 c_dcae04bc c_beb9 c_7bab c_b239 c_545b c_3e5a c_998f c_efa0 c_ba08 ' +
    'jour ejour jfull mgzn news inpr review letter editorial note',
  preprint: 'c_816b unpb unpublished manuscript',
  conferenceObject: 'c_c94f c_5794 c_f744 c_18cp conf cpaper',
  book: 'c_2f33 ebook edbook mvbook',
  bookPart: 'c_3248 chap echap inbook incollection inreference',
  thesis: 'c_46ec c_db06 c_bdcc c_7a1f thes',
  report: 'c_93fc c_18gh c_18ws c_8042 c_18ww c_18op c_186u c_18wq c_18hj rprt',
  lecture: 'c_8544 c_6670 c_18co r60j-j5bd slide',
  dataset: 'c_ddb1 data dbase aggr',
  software: 'c_5ce6 c_c950 comp',
  other: '',
};

const BY_CODE: ReadonlyMap<string, DocumentType> = new Map(
  Object.entries(CODES).flatMap(([type, codes]) =>
    codes.split(' ').map((code) => [code, type as DocumentType] as const),
  ),
);

/** In order, so that a conference poster is no paper and a book review no book. */
const WORDS: readonly [DocumentType, RegExp][] = [
  ['preprint', /pre-?print|posted-content|预印本/],
  ['thesis', /(?<!syn|hypo)thesis|dissert|habilitation|\b(thèse|tesis?|tese)\b|学位论文/],
  ['lecture', /lecture|poster|presentation|speech|\btalk|slides|vortrag/],
  ['conferenceObject', /conferen|proceeding|congr[eè]s|konferenz|会议/],
  ['bookPart', /chapter|book[ _-]?(part|section)|(part|section) of (a )?book|chapitre|cap[ií]tulo/],
  ['report', /(?<!case )report|(working|discussion)[ _-]?paper|rapport|bericht|informe|报告/],
  ['article', /arti(cle|kel|go|colo)|art[ií]culo|journal|book[ _-]?review|статья|期刊/],
  ['book', /(?<!note)book|monograph|\b(buch|livre|libro|livro|ouvrage)\b|图书|专著/],
  ['dataset', /data[ _-]?(set|base)|\bdata$|数据集/],
  ['software', /software|computer ?program|source code|logiciel/],
];

/** Our type for a term of info:eu-repo, COAR, DCMI, CSL, BibTeX or RIS, or for plain words. */
export function normaliseType(written: string): DocumentType {
  const text = written.trim().toLowerCase();
  const term = /^(info:|https?:)/.test(text) ? text.replace(/\/$/, '').split('/').pop() : text;
  return BY_CODE.get(term ?? '') ?? WORDS.find(([, word]) => word.test(term ?? ''))?.[0] ?? 'other';
}

/** The first of the terms that says more than "other". */
export function firstType(terms: string[]): DocumentType {
  return terms.map(normaliseType).find((type) => type !== 'other') ?? 'other';
}
