import { expect, test } from 'vitest';
import { isAmbiguousDate, normaliseDate } from './date.ts';
import { normaliseDegree } from './degree.ts';
import {
  arxivIdIn,
  doiIn,
  funderIdIn,
  isbnIn,
  issnIn,
  normaliseDoi,
} from '../text/find-identifiers.ts';
import { normaliseLanguage } from './language.ts';
import { normaliseLicence } from './licence.ts';
import { withoutMarkup } from './text.ts';
import { normaliseTextVersion } from './text-version.ts';
import { normaliseType } from './type.ts';

/** Each right value, with the spellings that must give it. */
function spellings(normalise, table: Record<string, string[]>) {
  for (const [value, written] of Object.entries(table)) {
    for (const text of written) expect(normalise(text), text).toBe(value);
  }
}

test('dates are read as people and programs write them', () => {
  spellings(normaliseDate, {
    '2020-03-04': [
      '2020-03-04T23:30:00-05:00',
      '4 Mar 2020',
      'March 4th, 2020',
      '2020/3/4',
      '20200304',
      '2020年3月4日',
      '4. März 2020',
      '04.03.2020',
      '2020 Mar 4',
      '2020-03-04/2020-03-09',
      'Wed, 04 Mar 2020 10:11:12 +0100',
      '2020/03/04/',
      '4 de marzo de 2020',
    ],
    '2020-03-25': ['25/03/2020', '3/25/2020', '25-Mar-2020'],
    '2020-03': ['March 2020', '2020年3月', '03/2020', '2020/03//', '2020-03-00', '2020 Mar-Apr'],
    '2021-02': ['2021-02-29'],
    '1889': ['[1889]', 'c1889', '1889?', '1889-1901', '1889-90', 'Spring 1889', '1889///'],
    '': ['', 'n.d.', '0000-00-00', 'in press', '3/4/20', '12345'],
  });
});

test('a date that may be in either of two months keeps only its year', () => {
  expect(normaliseDate('01/02/2024')).toBe('2024');
  const dates = ['01/02/2024', '02/02/2024', '13/02/2024', '2024/01/02'];
  expect(dates.map(isAmbiguousDate)).toEqual([true, false, false, false]);
});

test('languages are read from codes and names', () => {
  spellings(normaliseLanguage, {
    de: ['de', 'ger', 'deu', 'German', 'Deutsch', 'GERMAN; English'],
    zh: ['chi', 'zho', 'Chinese', '中文'],
    'en-US': ['en_US', 'en-us'],
    '': ['', 'other', 'und', 'mul', 'xyz', 'n/a'],
  });
});

test('document types are read from every vocabulary', () => {
  spellings(normaliseType, {
    article: ['info:eu-repo/semantics/article', 'JOUR', 'article-journal', 'Book review'],
    thesis: ['http://purl.org/coar/resource_type/c_db06', 'phdthesis', 'masterThesis'],
    conferenceObject: ['paper-conference', 'inproceedings', 'Conference or Workshop Item'],
    bookPart: ['bookPart', 'bookSection', 'incollection', 'Book chapter'],
    lecture: ['Conference poster'],
    report: ['techreport', 'Working Paper'],
    dataset: ['http://purl.org/dc/dcmitype/Dataset'],
    other: ['', 'Text', 'PeerReviewed', 'info:eu-repo/semantics/publishedVersion', 'Synthesis'],
  });
});

test('a licence is never taken for another version or port', () => {
  spellings(normaliseLicence, {
    'CC-BY-4.0': ['http://creativecommons.org/licenses/by/4.0/legalcode', 'CC BY 4.0', 'cc-by-4.0'],
    'CC-BY-3.0': ['https://creativecommons.org/licenses/by/3.0/deed.de', 'CC BY 3.0 Unported'],
    'CC-BY-NC-ND-4.0': ['Attribution-NonCommercial-NoDerivatives 4.0 International'],
    'CC-BY-NC-4.0': ['Creative Commons Attribution Non Commercial 4.0 International'],
    'CC0-1.0': ['https://creativecommons.org/publicdomain/zero/1.0/', 'CC0'],
    MIT: ['MIT License', 'https://opensource.org/licenses/MIT'],
    'Apache-2.0': ['Apache License, Version 2.0', 'https://www.apache.org/licenses/LICENSE-2.0'],
    '': ['cc_by', 'CC BY 3.0 IGO', 'creativecommons.org/licenses/by/3.0/de/', '© MIT Press'],
  });
});

test('identifiers are found without the punctuation around them', () => {
  spellings(doiIn, {
    '10.1000/a(1)': [
      '(doi:10.1000/a(1)).',
      'https://x.org/?doi=10.1000%2Fa(1)&b',
      '<10.1000/a(1)>',
    ],
    '': ['10.5 per cent'],
  });
  spellings(normaliseDoi, {
    '10.1000/a': ['info:doi/10.1000/a', 'DOI: https://doi.org/10.1000/a'],
    '': ['See 10.1000/a', 'http://hdl.handle.net/10.1000/a'],
  });
  spellings(arxivIdIn, {
    '2101.00010': ['arXiv preprint arXiv:2101.00010', '10.48550/arXiv.2101.00010'],
    'hep-th/9901001v2': ['https://arxiv.org/pdf/hep-th/9901001v2.pdf'],
  });
});

test('a DOI is the same in TeX, in a link, under a label and at the end of a sentence', () => {
  const sici = '10.1175/1520-0493(1987)115<1606:AB_C>2.0.CO;2';
  const written = [
    sici,
    `${sici}.`,
    `doi://${sici}`,
    `DOI : ${sici}`,
    `${sici} [doi]`,
    `<https://doi.org/${sici}>`,
    `http://dx.doi.org/${encodeURIComponent(sici)}?via=x`,
    String.raw`10.1175/1520-0493(1987)115\ensuremath{<}1606:AB\_C\ensuremath{>}2.0.CO;2`,
    String.raw`\url{10.1175/1520-0493(1987)115$<$1606:AB{\_}C{\textgreater}2.0.CO;2}`,
  ];
  spellings(normaliseDoi, { [sici]: written });
  spellings(doiIn, {
    [sici]: written.map((text) => `Tides (${text}), 2020.`),
    '10.1002/a.1': ['https://press.example/doi/10.1002/a.1/full', '〈10.1002/a.1〉'],
  });
});

test('an ISBN, ISSN or funder is found in running text, if its check digits are right', () => {
  spellings(isbnIn, {
    '978-0-306-40615-7': ['ISBN-13: 978-0-306-40615-7 (pbk.)', 'ISBN 978 0 306 40615 7'],
    '0306406152': ['0306406153; 0306406152'],
    '': ['978-0-306-40615-8', '10.1000/0306406152'],
  });
  spellings(issnIn, { '0143-005X': ['ISSN 0143-005x (Print)', '0143005X'], '': ['0143-0051'] });
  spellings(funderIdIn, {
    '021nxhr62': ['NSF (https://ror.org/021nxhr62)'],
    '10.13039/100000001': ['NSF, http://dx.doi.org/10.13039/100000001.'],
  });
});

test('a degree and the version of a text are read from words', () => {
  spellings(normaliseDegree, {
    doctoral: ['PhD thesis', 'info:eu-repo/semantics/doctoralThesis', 'Thèse de doctorat', '博士'],
    master: ['M.Sc. thesis', 'mastersthesis', 'Dissertação de Mestrado', '硕士学位论文'],
    bachelor: ['Bachelorarbeit', 'Trabajo de fin de grado'],
    habilitation: ['Habilitation à diriger des recherches'],
    '': ['Thesis', 'Dissertation'],
  });
  spellings(normaliseTextVersion, {
    submitted: ['info:eu-repo/semantics/submittedVersion'],
    accepted: ['Author Accepted Manuscript', 'Postprint'],
    published: ['Version of Record', 'Publisher’s version'],
    '': ['info:eu-repo/semantics/preprint', 'Published in 2020'],
  });
});

test('markup goes, and text that only looks like it stays', () => {
  expect(withoutMarkup('<i>E. coli</i> &amp; CO<sub>2</sub>')).toBe('E. coli & CO2');
  expect(withoutMarkup('if a <b and c> d, R&D <T>')).toBe('if a <b and c> d, R&D <T>');
});
