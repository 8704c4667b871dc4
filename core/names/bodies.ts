// Tells the names of organisations from those of people.

/**
 * `\b` would end a word at an accent, and find "of" in "Ofélia". Unicode's classes are slow, so they are
 * tried only where one of the words begins.
 */
function anyOf(stems: string, words: string, uncased: string): RegExp {
  const [start, end] = [String.raw`(?<![\p{L}\p{M}])`, String.raw`(?![\p{L}\p{M}])`];
  const [stem, word] = [stems, words].map((list) => list.replaceAll(' ', '|'));
  const found = `(?<![a-z])(?=${stem}|${word})${start}(?:${stem}|(?:${word})${end})`;
  return new RegExp(`${found}|${uncased}`, 'iu');
}

const INSTITUTION = anyOf(
  'univers uniwers institu[tc] istituto departa?ment département dipartimento facul[td] fakult ' +
    'laborat[oó] college school academy hospital division society foundation corporation ministry ' +
    'council observator polytech polit[eé]c [eé]cole hochschule университет університет институт ' +
    'інститут академи',
  'cent(?:er|re) dept labs? inc ltd llc gmbh group research clinic museum google microsoft ' +
    'facebook amazon deepmind openai nvidia ibm cnrs inria cern eth mit uc',
  '大学|大學|学院|研究|公司|中心|医院|대학교|연구',
);

const OTHER_BODY = anyOf(
  'organi[sz]a[tcç] consorti collaborati committee commission comisi[oó]n associa[tcç] asociaci ' +
    'funda[cç] fondation minist[eèé]ri? gesellschaft stiftung bibliot[eh] министерств',
  'agency team project office bureau and of for für authority government administration ' +
    'library network services? programme initiative union nations national international world ' +
    'european federal (?<!-)company investigators contributors developers alliance federation survey',
  String.raw`^the |&|\d(?<!\p{L}{3}\d)|委员会|课题组|协会|学会|编辑部|实验室|出版社|\p{sc=Han}{3}[部局厅署会]$`,
);

/** A place where people work, such as may follow a name as its affiliation. */
export function isInstitution(text: string): boolean {
  return INSTITUTION.test(text);
}

/** Short words that are also family names: "And, Metin", "Mit A". */
const ALSO_A_FAMILY = /^(?:and|the|mit|eth|uc|lab|world|union)(?=, | \p{Lu}{1,2}$)/iu;

/** Any organisation or group. */
export function isBody(name: string): boolean {
  const text = name.replace(ALSO_A_FAMILY, '').replace(/(?<=^\S+ )(?:UC|OF)$/, '');
  return INSTITUTION.test(text) || OTHER_BODY.test(text);
}
